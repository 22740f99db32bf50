"""The page of /help about playing with other people."""

from bot.features.buttons import WITH_FRIENDS
from bot.play.context import Context
from bot.play.display.phrases import bold
from bot.play.screens import Action, Screen, Tone
from bot.text.messages import NOTHING, lines, msg, msg_as


def with_friends(context: Context) -> Screen:
    """Buttons are offered only where they can work: in chat, with other people there."""
    place = context.place
    has_company = bool(place.guild or place.group_chat) and not context.request.on_page
    text = lines(
        bold(WITH_FRIENDS.label),
        msg("`/race` puts everyone on the same deal at once."),
        msg("`/leaderboard` ranks this server on today's deal."),
        NOTHING if has_company else msg("These need other people, so use them in a channel of a Discord server."),
    )
    buttons = [Action(msg("Start a race"), "race", Tone.PRIMARY, replaces=False)]
    if place.guild:
        buttons.append(Action(msg_as("button", "Leaderboard"), "leaderboard", replaces=False))
    return Screen(text, actions=buttons if has_company else ())
