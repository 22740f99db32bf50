"""The page of /help about playing with other people."""

from bot.features.buttons import WITH_FRIENDS
from bot.play.context import Context, no_company
from bot.play.display.phrases import bold
from bot.play.screens import Action, Control, Picker, Screen, Tone
from bot.text.messages import lines, msg, msg_as


def with_friends(context: Context) -> Screen:
    """Buttons are offered only where they can work: in chat, with other people there."""
    alone = msg("Play these in a Discord server or a group chat.")
    objection = no_company(context) if context.place.guild or context.place.group_chat else alone
    objection = alone if context.request.on_page else objection
    text = lines(
        bold(WITH_FRIENDS.label),
        msg("`/new together:true` deals one table that the whole channel plays."),
        msg("`/race` gives everyone the same deal at once."),
        msg("`/race opponent:` challenges one friend, who has a day to play."),
        msg("`/leaderboard` ranks a server on today's deal."),
        objection,
    )
    controls: list[Control] = [
        Action(msg("Play together"), "new together", Tone.PRIMARY, replaces=False),
        Action(msg("Start a race"), "race", replaces=False),
    ]
    if context.place.guild:
        controls.append(Action(msg_as("button", "Leaderboard"), "leaderboard", replaces=False))
    controls.append(Picker(msg("Challenge a friend"), "race opponent", "members"))
    return Screen(text, actions=() if objection else controls)
