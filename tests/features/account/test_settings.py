import pytest

from bot.preferences import Preferences
from bot.render.theme import theme_of
from bot.store.schema import players

BLACK = (0, 0, 0)


@pytest.mark.parametrize(
    ("typed", "colour_blind", "black_felt"),
    [("deck colour-blind", True, False), ("contrast high", False, True), ("deck classic", False, False)],
)
async def test_deck_and_contrast_each_change_their_own_part_of_the_picture(player, typed, colour_blind, black_felt):
    theme = theme_of((await player.say(f"settings {typed}", "new")).preferences)
    assert (theme.colour_blind, theme.felt == BLACK) == (colour_blind, black_felt)


async def test_a_saved_value_that_cannot_be_read_is_the_default(world, player):
    await player.say("settings contrast high")
    await world.store.database.write(players.update().values(contrast="dazzling"))
    assert await world.store.players.preferences(player.id) == Preferences()
