"""What this feature offers."""

from bot.features.race.jobs import DropSpentRaces, RaceMessages
from bot.features.race.message import note_posted, take_name_out
from bot.features.race.mode import RACE
from bot.features.race.race import race, racing, refuse_a_copy
from bot.features.race.side_panel import side_panel
from bot.play.features import Feature

FEATURE = Feature(
    commands={"race": race, "racing": racing},
    modes=[RACE],
    jobs=[RaceMessages, DropSpentRaces],
    # The page can't tell whether a player is still in the race's server, so joining is left to chat.
    chat_only=["race", "racing join"],
    live_messages={"race": note_posted},
    side_panel=side_panel,
    before_practice=refuse_a_copy,
    before_deletion=take_name_out,
)
