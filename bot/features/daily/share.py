"""`share`: a finished daily's result, without spoilers."""

from functools import partial

from bot.days import run_ending
from bot.engine.history import read_line
from bot.features.buttons import PLAY_TODAYS_DEAL
from bot.features.daily.pace import pace
from bot.notation.commands import Command
from bot.play.context import Context, not_played_here
from bot.play.display.phrases import against_par, bold, cards_home, count_text, dotted, point_count
from bot.play.features import title
from bot.play.screens import Action, Audience, Screen, Tone, Topic, Upkeep, refused
from bot.play.tables.finding import finished_game
from bot.store.records import Result
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural


async def share(context: Context, command: Command) -> Screen:
    game, store = await finished_game(context, command), context.store
    if not (score := await store.dailies.score_of(game)):
        return refused(msg("Only a daily that scored can be shared, and game {number} isn't one.", number=game.number))
    if context.in_private:
        return refused(not_played_here(context))
    terms = await store.dailies.terms(game.variant, score.day)
    pattern = await context.compute(partial(pace, game.history, read_line(terms.line), terms.par))
    if (channel := context.place.channel) and not await store.games.note_shared(game, channel):
        return refused(msg("You have already shared that result here."))
    streak = run_ending(await store.results.days_won(context.player), score.day)
    text = lines(
        dotted(joined(["🃏", bold(title(game.result))]), context.request.own_name),
        dotted(_result(game.result), point_count(score.points)),
        pattern,
        plural("🔥 Daily streak: {count:,} day", "🔥 Daily streak: {count:,} days", streak) if streak else NOTHING,
    )
    play = Action(PLAY_TODAYS_DEAL, f"daily {game.variant.id}", Tone.PRIMARY, for_anyone=True)
    return Screen(
        text,
        Audience.PUBLIC,
        actions=[play],
        topic=Topic(Upkeep.ONCE, number=game.number),
        locale=context.server_locale,
    )


def _result(result: Result) -> Message:
    if not result.won:
        return dotted(msg("🏳️ Lost"), cards_home(result), count_text(result))
    won = msg("🏆 Won assisted") if result.assisted else msg("🏆 Won unaided")
    return dotted(won, count_text(result), against_par(result.scored_moves, result.par) if result.par else NOTHING)
