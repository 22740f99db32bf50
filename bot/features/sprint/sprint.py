"""`sprint` starts a sprint or goes back to a running sprint. `sprint skip` and `sprint stop` are its buttons."""

from dataclasses import replace
from functools import partial

from bot.features.puzzles.choosing import game_being_played
from bot.features.sprint.mode import SPRINT, deal, is_over, started_at
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.features import mode_of
from bot.play.screens import Action, Screen, refused
from bot.play.tables.finding import find_game, game_on_show
from bot.puzzles.supply import nearest_with_puzzles
from bot.store.records import Game, Status
from bot.store.sprints import Sprint
from bot.text.messages import NOTHING, msg


async def sprint(context: Context, command: Command) -> Screen:
    context.expect(context.table_audience)
    if action := command.options.get("action"):
        return await _give_up(context, Status.ABANDONED if action == "skip" else Status.RESIGNED)
    game = await context.store.games.in_slot(context.player, SPRINT.name) or await find_game(context)
    last = game if game and mode_of(game) is SPRINT else None
    if not game or not last or is_over(last, context.now):
        start = max(context.now, started_at(last) + 1 if last else 0)  # A sprint is known by its start.
        game = await deal(context, Sprint(start), nearest_with_puzzles(game_being_played(context)))
    return await _carry_on(context, game)


async def _give_up(context: Context, status: Status) -> Screen:
    game = await game_on_show(context, "sprint")
    if mode_of(game) is not SPRINT:
        return refused(msg("No sprint is on show."), Action(msg("Sprint"), "sprint"))
    if not is_over(game, context.now) and (game.playing or status is Status.RESIGNED):
        ended = replace(game.ended(status, context.now), keys=(key,) if (key := context.request.key) else ())
        game = await context.store.games.save(ended, write=partial(SPRINT.save_end, context))
    return await _carry_on(context, game)


async def _carry_on(context: Context, game: Game) -> Screen:
    return (None if game.playing else await SPRINT.go_on(context, game)) or await show(context, game, NOTHING)
