import re

from bot.play.screens import Audience
from tests.rigs.world import labels_of
from tests.samples import deal_of, first_win


def cards_in(text):
    return re.findall(r"\w+[♣♦♥♠]", text.partition("With a place")[0])


async def test_one_press_shows_all_of_a_stock_that_the_table_has_no_room_for(player):
    assert "Whole stock" not in labels_of(await player.say("new quadruple", "draw"))
    table = await player.say("draw x53")
    whole = await player.press(table, "Whole stock")
    assert cards_in(whole.figure.in_words) == list(map(str, deal_of(first_win("quadruple")).deck[-160:]))
    assert len(whole.figure.description) <= 1024
    refused_upload = (await player.draft(whole)).without_file("No picture.")
    assert len(cards_in(refused_upload.for_sending()["content"])) == 160
    assert "Whole stock" not in labels_of(await player.say("new canfield", "draw x12"))


async def test_it_names_only_cards_that_have_turned_up(player):
    assert not cards_in(await player.read("new", "stock"))
    seen = await player.read("draw x2", "stock")
    assert cards_in(seen) == list(map(str, deal_of(first_win("canfield")).deck[18:24]))


async def test_a_dailys_stock_is_as_secret_as_its_table(player):
    assert (await player.say("daily", "draw", "stock")).audience is Audience.SEALED


async def test_the_setting_hides_the_panel_its_words_and_its_button(player):
    shown = await player.draft(await player.say("new quadruple", "draw x54"))
    hidden = await player.draft(await player.say("settings stock:hidden", "table"))
    assert shown.attachment.data != hidden.attachment.data
    assert "Whole stock" not in labels_of(hidden.screen)
    for draft, is_shown in ((shown, True), (hidden, False)):
        assert ("draws away" in draft.attachment.description) == is_shown
        assert ("draws away" in draft.without_file("").for_sending()["content"]) == is_shown
