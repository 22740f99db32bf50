"""One racer's table: private, unhelped, with one try, and stopped when the race is decided."""

from dataclasses import replace

from bot.engine.variants import VARIANTS
from bot.play.calendar import time_and_wait
from bot.play.contests import race_result
from bot.play.context import Context
from bot.play.endings import deal_code, onward, try_my_deal, verdict, what_assisted
from bot.play.modes.contested import Contested
from bot.play.modes.mode import Ending
from bot.play.phrases import home_facts
from bot.play.screens import Audience, Screen
from bot.store.games import Saving
from bot.store.records import Game, Origin, Result
from bot.text.messages import Message, lines, msg

_OBJECTIONS = {
    ("coach", "follow", "hint", "check", "back"): msg("There is no coach, hint or check in a race."),
    ("restart", "again"): msg("A race gives you one try. You can play its deal again once it is over."),
    ("review", "explore", "showwin"): msg("That race is still on. You can review your game when it is over."),
}


class Race(Contested):
    def slot(self, game: Game) -> str:
        return f"race {game.race}"

    def title(self, result: Result) -> Message:
        return msg("{game}, race", game=VARIANTS[result.variant].name)

    def audience(self, context: Context, game: Game) -> Audience:
        """Even afterwards, since its ending names every racer."""
        return Audience.SEALED if game.sealed(context.now) else Audience.PRIVATE

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        return next((why for verbs, why in _OBJECTIONS.items() if verb in verbs and game.sealed(now)), None)

    def cost_of_leaving(self, game: Game) -> Message:
        return msg("You stay in the race's result, with {home} of {cards} home.", **home_facts(game.result))

    async def up_to_date(self, context: Context, game: Game) -> Game:
        if not game.playing or context.now < (game.sealed_until or 0):
            return game
        await context.store.races.of(game, context.now)  # its time is up, and this ends it
        return await context.store.games.numbered(game.player, game.number) or game

    async def finish(self, context: Context, game: Game, saving: Saving) -> None:
        await context.store.races.settle(saving, game.race or 0, context.now)

    async def ending(self, context: Context, game: Game) -> Ending:
        race = await context.store.races.of(game, context.now)
        if not race:
            return await super().ending(context, game)
        if race.ended_at is None:
            still_on = msg("The race goes on until {time} at the latest.", time=time_and_wait(race.deadline))
            return Ending(lines(verdict(game.result), still_on), onward(game))
        game = replace(game, sealed_until=race.ended_at)
        result = await race_result(context, race, in_public=False)
        text = lines(verdict(game.result), what_assisted(game), result, await deal_code(context, game))
        return Ending(text, [*onward(game), *try_my_deal(game, context.now)])

    async def dress(self, context: Context, game: Game, screen: Screen) -> Screen:
        assert screen.board
        return replace(screen, board=replace(screen.board, deadline=game.sealed_until if game.playing else None))


RACE = Race(Origin.RACE)
