"""`share`: a finished daily's result, without spoilers."""

from bot.notation.commands import Command
from bot.play.calendar import daily_streak
from bot.play.context import Context
from bot.play.finding import finished_game
from bot.play.modes import title
from bot.play.phrases import PLAY_TODAYS_DEAL, bold, cards_home, counted, dotted, time_taken
from bot.play.screens import Action, Audience, Screen, Tone, Topic, refused
from bot.play.servers.channels import not_played_here
from bot.text.messages import joined, lines, msg, plural

_BAR_LENGTH = 10


async def share(context: Context, command: Command) -> Screen:
    game = await finished_game(context, command)
    if not game.day:
        return refused(msg("Game {number} wasn't a ranked daily, so it has no summary to share.", number=game.number))
    if context.in_private:
        return refused(not_played_here(context))
    if (channel := context.place.channel) and not await context.store.games.note_shared(game, channel):
        return refused(msg("You have already shared that result here."))
    result = game.result
    filled = _BAR_LENGTH * result.home // game.variant.cards
    streak = daily_streak(await context.store.results.days_won(context.player), game.day)
    won = msg("🏆 Won assisted") if result.assisted else msg("🏆 Won unaided")
    text = lines(
        dotted(joined(["🃏", bold(title(result))]), context.request.own_name),
        dotted(won if result.won else msg("🏳️ Lost"), counted(result), time_taken(result)),
        joined(["🟩" * filled + "⬛" * (_BAR_LENGTH - filled), cards_home(result)]),
        plural("🔥 Daily streak: {count:,} day", "🔥 Daily streak: {count:,} days", streak),
    )
    play = Action(PLAY_TODAYS_DEAL, f"daily {game.variant.id}", Tone.PRIMARY, for_anyone=True)
    return Screen(
        text, Audience.PUBLIC, actions=[play], topic=Topic("share", game.number), locale=context.server_locale
    )
