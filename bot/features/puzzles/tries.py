"""Starting a try and leaving one, and a puzzle's own buttons: Try again, Show me and Share."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.engine.position import StartingPosition
from bot.features.buttons import A_PUZZLE, TODAYS_PUZZLE
from bot.features.puzzles.mode import PUZZLE, attempt_at, card_moves_in, daily_result, daily_title
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted
from bot.play.display.table import show
from bot.play.features import mode_of
from bot.play.screens import Audience, Screen, Tone, Topic, Upkeep, refused
from bot.play.tables.finding import game_on_show
from bot.play.tables.starting import add
from bot.puzzles.puzzle import Puzzle, read_puzzle
from bot.store.games import Write
from bot.store.puzzles import Attempt
from bot.store.records import Game, Status
from bot.store.secrecy import public_from
from bot.text.messages import NOTHING, Message, joined, lines, msg


async def start_try(
    context: Context, puzzle: Puzzle, note: Message, day: date | None = None, also: Write | None = None
) -> Screen:
    game = PUZZLE.new_game(context, StartingPosition(puzzle.table), public_from(day) if day else None)
    return await show(context, await add(context, game, also=also), note)


async def leave(context: Context, game: Game | None) -> Message:
    """End an unfinished try as a miss, if a card has moved in it. Returns a note for the player if that try counted."""
    if not game or not game.playing or not card_moves_in(game):
        return NOTHING
    counted = not (await attempt_at(context, game)).is_settled
    await _end(context, game.ended(Status.ABANDONED, context.now))
    return msg("You left your last try unfinished, so it counts as a miss.") if counted else NOTHING


async def _end(context: Context, game: Game) -> Game:
    return await context.store.games.save(game, write=partial(PUZZLE.save_end, context))


async def puzzling(context: Context, command: Command) -> Screen:
    game = await game_on_show(context, command.verb)
    if mode_of(game) is not PUZZLE:
        return refused(msg("No puzzle is on show."), A_PUZZLE)
    attempt = await attempt_at(context, game)
    match command.options["action"]:
        case "again":
            return await start_try(context, read_puzzle(attempt.text), await leave(context, game), attempt.day)
        case "show" if game.helped or game.status is Status.WON:
            return await show(context, game, NOTHING)
        case "show":
            shown = replace(game, helped=True).ended(Status.RESIGNED, context.now)
            return await show(context, await _end(context, shown), NOTHING)
    return await _share(context, game, attempt)


async def _share(context: Context, game: Game, attempt: Attempt) -> Screen:
    if not attempt.day or not attempt.is_settled:
        return refused(msg("Only a finished daily puzzle has a result to share."))
    if (channel := context.place.channel) and not await context.store.games.note_shared(game, channel):
        return refused(msg("You have already shared that result here."))
    result = await daily_result(context, attempt)
    text = lines(dotted(joined(["🧩", bold(daily_title(attempt))]), context.request.own_name), result)
    play = replace(TODAYS_PUZZLE, tone=Tone.PRIMARY, for_anyone=True)
    return Screen(
        text,
        Audience.PUBLIC,
        actions=[play],
        topic=Topic(Upkeep.ONCE, number=game.number),
        locale=context.server_locale,
    )
