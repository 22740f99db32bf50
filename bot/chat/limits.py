"""What Discord allows in one message. The use cases are handed these, and know nothing else of Discord."""

from bot.chat.custom_ids import LONGEST_COMMAND
from bot.play.replies import Limits

CONTENT_LIMIT = 2000
ALT_TEXT_LIMIT = 1024
DISCORD_LIMITS = Limits(
    buttons_in_a_row=5, menu_entries=25, suggestions=25, suggestion_length=100, command_length=LONGEST_COMMAND
)
