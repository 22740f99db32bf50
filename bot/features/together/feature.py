"""What this feature offers."""

from bot.features.together.message import SharedTableMessages, note_posted, side_panel, take_name_out
from bot.features.together.mode import TOGETHER
from bot.features.together.reach import shared_game
from bot.features.together.together import new_together, together, touch_together
from bot.play.features import Feature

FEATURE = Feature(
    commands={"together": together, "touchshared": touch_together},
    options={("new", "together"): new_together},
    modes=[TOGETHER],
    jobs=[SharedTableMessages],
    chat_only=["new together:true", "together", "touchshared"],
    live_messages={TOGETHER.name: note_posted},
    shared_game=shared_game,
    side_panel=side_panel,
    before_deletion=take_name_out,
)
