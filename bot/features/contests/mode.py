"""One player's table in a race or a challenge. It is private, allows no help and no restart, and ends with them."""

from dataclasses import replace
from typing import ClassVar

from bot.days import time_and_wait
from bot.engine.table import reveals_secret
from bot.engine.variants import VARIANTS
from bot.features.contests.challenge_words import challenge_result
from bot.features.contests.rankings import race_result
from bot.play.context import Context
from bot.play.display.endings import deal_code, onward, verdict, what_assisted
from bot.play.display.phrases import count_text, home_facts, time_taken
from bot.play.screens import Audience, Note, Screen
from bot.play.tables.mode import Mode
from bot.store.games import Transaction
from bot.store.records import Game, ModeName, Result, Status
from bot.store.servers.races import Race
from bot.text.messages import Message, lines, msg

_Objections = dict[tuple[str, ...], Message]
_HELP, _ANOTHER_TRY = ("coach", "follow", "hint", "check", "back"), ("restart", "again")
_LOOKING_BACK = ("review", "explore", "showwin")


class Contest(Mode):
    """What races and challenges share. They differ in their words, and in how the winner is found."""

    objections: ClassVar[_Objections]  # by verbs, for as long as the cards are secret

    when_stuck = msg("You can try `/undo`, or `/resign` with the cards that you have home.")

    def slot(self, game: Game) -> str:
        return f"race {game.race}"

    def audience(self, context: Context, game: Game) -> Audience:
        """The table stays private afterwards, because its ending names every player."""
        return Audience.SEALED if game.sealed(context.now) else Audience.PRIVATE

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        return next((why for verbs, why in self.objections.items() if verb in verbs and game.sealed(now)), None)

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        assert game.race
        await context.store.races.lock(transaction, game.race)
        await super().save_end(context, transaction, game)
        await context.store.races.settle(transaction, game.race, context.now)

    async def ending(self, context: Context, game: Game) -> Note:
        race = await context.store.races.of(game, context.now)
        if not race:
            return await super().ending(context, game)
        own = self.cut_short(game.result) if game.status == Status.STOPPED else verdict(game.result)
        if race.ended_at is None:
            return Note(lines(own, self.still_on(race)), onward(game))
        game, result = replace(game, sealed_until=race.ended_at), await self.result(context, race)
        text = lines(own, what_assisted(game), result.text, await deal_code(context, game))
        return Note(text, [*onward(game), *result.actions])

    def opening(self, race: Race) -> Message:
        raise NotImplementedError

    def still_on(self, race: Race) -> Message:
        raise NotImplementedError

    def cut_short(self, result: Result) -> Message:
        raise NotImplementedError

    async def result(self, context: Context, race: Race) -> Note:
        raise NotImplementedError


def _figures(result: Result) -> dict[str, object]:
    return home_facts(result) | {"moves": count_text(result), "time": time_taken(result)}


class RaceMode(Contest):
    compared = True
    objections: ClassVar[_Objections] = {
        _HELP: msg("There is no coach, hint or check in a race."),
        _ANOTHER_TRY: msg("A race gives you one try. You can play its deal again once it is over."),
        _LOOKING_BACK: msg("That race is still on. You can review your game when it is over."),
    }

    def title(self, result: Result) -> Message:
        return msg("{game}, race", game=VARIANTS[result.variant].name)

    def cost_of_leaving(self, game: Game) -> Message:
        return msg("You stay in the race's result, with {home} of {cards} home.", **home_facts(game.result))

    def opening(self, race: Race) -> Message:
        return msg("The race is on, until {time}. Only you see this table.", time=time_and_wait(race.deadline))

    def still_on(self, race: Race) -> Message:
        return msg("The race goes on until {time} at the latest.", time=time_and_wait(race.deadline))

    def cut_short(self, result: Result) -> Message:
        return msg("**The race ended with {home} of {cards} home, {moves}, {time}.**", **_figures(result))

    async def result(self, context: Context, race: Race) -> Note:
        return Note(await race_result(context, race, in_public=False))

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        assert screen.board
        return replace(screen, board=replace(screen.board, deadline=game.deadline if game.playing else None))


class ChallengeMode(Contest):
    objections: ClassVar[_Objections] = {
        _HELP: msg("There is no coach, hint or check in a challenge."),
        _ANOTHER_TRY: msg("A challenge gives you one try. You can play its deal again once it is over."),
        _LOOKING_BACK: msg("That challenge is still on. You can review your game when it is over."),
    }

    def title(self, result: Result) -> Message:
        return msg("{game}, challenge", game=VARIANTS[result.variant].name)

    def cost_of_leaving(self, game: Game) -> Message:
        return msg("You stay in the challenge, with {home} of {cards} home.", **home_facts(game.result))

    async def check_undo(self, context: Context, game: Game, times: int) -> Message | None:
        """With a whole day to play, anyone could look at every hidden card and then start again."""
        if reveals_secret(game.history.undo(times).table, game.history.table):
            return msg("In a challenge, you can't undo a move that turned up a hidden card.")
        return None

    def opening(self, race: Race) -> Message:
        return msg(
            "Win in as few moves as you can, before {time}. Only you see this table. A move that turns up a hidden "
            "card can't be undone.",
            time=time_and_wait(race.deadline),
        )

    def still_on(self, race: Race) -> Message:
        return msg(
            "The result comes when your opponent has finished, or else at {time}.", time=time_and_wait(race.deadline)
        )

    def cut_short(self, result: Result) -> Message:
        return msg("**The challenge ended with {home} of {cards} home, {moves}, {time}.**", **_figures(result))

    async def result(self, context: Context, race: Race) -> Note:
        return await challenge_result(context, race, in_public=False)


RACE, CHALLENGE = RaceMode(ModeName.RACE), ChallengeMode(ModeName.CHALLENGE)


def mode_for(race: Race) -> Contest:
    return CHALLENGE if race.is_challenge else RACE
