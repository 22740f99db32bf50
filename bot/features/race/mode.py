"""One racer's table. It is private, allows no help and no restart, and stops when the race is decided."""

from dataclasses import replace

from bot.days import time_and_wait
from bot.engine.variants import VARIANTS
from bot.features.race.rankings import race_result
from bot.play.context import Context
from bot.play.display.endings import deal_code, onward, verdict, what_assisted
from bot.play.display.phrases import count_text, home_facts, time_taken
from bot.play.screens import Audience, Note, Screen
from bot.play.tables.mode import Mode
from bot.store.games import Transaction
from bot.store.records import Game, ModeName, Result, Status
from bot.text.messages import Message, lines, msg

_OBJECTIONS = {
    ("coach", "follow", "hint", "check", "back"): msg("There is no coach, hint or check in a race."),
    ("restart", "again"): msg("A race gives you one try. You can play its deal again once it is over."),
    ("review", "explore", "showwin"): msg("That race is still on. You can review your game when it is over."),
}


class RaceMode(Mode):
    compared = True

    def slot(self, game: Game) -> str:
        return f"race {game.race}"

    def title(self, result: Result) -> Message:
        return msg("{game}, race", game=VARIANTS[result.variant].name)

    def audience(self, context: Context, game: Game) -> Audience:
        """The table stays private after the race, because its ending names every racer."""
        return Audience.SEALED if game.sealed(context.now) else Audience.PRIVATE

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        return next((why for verbs, why in _OBJECTIONS.items() if verb in verbs and game.sealed(now)), None)

    def cost_of_leaving(self, game: Game) -> Message:
        return msg("You stay in the race's result, with {home} of {cards} home.", **home_facts(game.result))

    async def save_end(self, context: Context, transaction: Transaction, game: Game) -> None:
        assert game.race
        await context.store.races.lock(transaction, game.race)
        await super().save_end(context, transaction, game)
        await context.store.races.settle(transaction, game.race, context.now)

    async def ending(self, context: Context, game: Game) -> Note:
        race = await context.store.races.of(game, context.now)
        if not race:
            return await super().ending(context, game)
        if race.ended_at is None:
            still_on = msg("The race goes on until {time} at the latest.", time=time_and_wait(race.deadline))
            return Note(lines(_verdict(game.result), still_on), onward(game))
        game = replace(game, sealed_until=race.ended_at)
        result = await race_result(context, race, in_public=False)
        text = lines(_verdict(game.result), what_assisted(game), result, await deal_code(context, game))
        return Note(text, onward(game))

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        assert screen.board
        return replace(screen, board=replace(screen.board, deadline=game.deadline if game.playing else None))


def _verdict(result: Result) -> Message:
    if result.status != Status.STOPPED:
        return verdict(result)
    facts = home_facts(result) | {"moves": count_text(result), "time": time_taken(result)}
    return msg("**The race ended with {home} of {cards} home, {moves}, {time}.**", **facts)


RACE = RaceMode(ModeName.RACE)
