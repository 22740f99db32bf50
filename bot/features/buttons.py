"""The buttons by which one feature leads to another. They hold only commands, so any feature may use them."""

from bot.notation.verbs import HELP_TOPICS
from bot.play.screens import Action, Tone
from bot.text.messages import msg

LESSON = Action(msg("Take the lesson"), "lesson", Tone.GOOD, replaces=False)
A_PUZZLE = Action(msg("Solve a puzzle"), "puzzle", replaces=False)
TODAYS_PUZZLE = Action(msg("Today's puzzle"), "puzzle daily", replaces=False)
TODAYS_DEAL = Action(msg("Today's deal"), "daily", replaces=False)
PAST_DAILIES = Action(msg("Past dailies"), "calendar", replaces=False)
WITH_FRIENDS = Action(HELP_TOPICS["friends"], "help friends")
COMPARE = msg("Compare results")
PLAY_TODAYS_DEAL = msg("Play today's deal")
# Translators: par, as in golf, is the number of moves to beat. This shows the game that set it.
PARS_GAME = msg("Par's game")
