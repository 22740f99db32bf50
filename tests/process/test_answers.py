"""Every saved move is seen, and played once, whatever Discord does with the answer."""

import asyncio
import signal
import sys

import pytest

from bot.engine.deals import Deal
from bot.engine.variants import DOUBLE
from tests.rigs.fake_discord.payloads import APP
from tests.rigs.wire import Remote, answered, custom_id, moves_shown

pytestmark = pytest.mark.slow

DEAL = "CHZR-MHW4-F89D"
TWO_DECKS = Deal.from_seed(DOUBLE, "0000000002").code  # so that every draw shows in the count


def menu_id(message):
    return message["components"][-1]["components"][0]["custom_id"]


async def test_a_refused_file_gives_way_to_the_text_table_and_says_why(fake, bot):
    player = Remote(fake, 7)
    refusals = [(400, 400001, "limited file uploads"), (400, 20009, "filter"), (413, 40005, "too large")]
    async with bot():
        await player.slash("new", deal=TWO_DECKS)
        for turn, (status, code, why) in enumerate([*refusals, (400, 50035, "error 50035")]):
            fake.fail_once("callback", status, code)
            table = await player.slash("draw")
            assert (moves_shown(table), table["attachments"], why in table["content"]) == (2 * turn + 1, [], True)
            assert "t5: " in table["content"]
            fake.fail_once("callback", status, code)
            table = await player.press(table, "Draw")
            assert (moves_shown(table), table["attachments"], why in table["content"]) == (2 * turn + 2, [], True)

        # A table that can't be edited is posted anew.
        for moves, fault in enumerate([{"status": 400, "code": 50083}, {"status": 429, "retry_after": 600}], 9):
            fake.fail_once("callback", **fault)
            anew = await player.press(table, "Draw")
            assert (moves_shown(anew), anew["id"] != table["id"], len(anew["attachments"])) == (moves, True, 1)
            table = anew


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't pause a process with a signal")
async def test_repeating_a_command_whose_answer_was_lost_plays_it_once(fake, bot):
    player = Remote(fake, 7)
    async with bot() as process:
        await player.slash("new", deal=TWO_DECKS)
        process.send_signal(signal.SIGSTOP)
        try:
            assert not (await fake.slash("draw", user=7)).ack
        finally:
            process.send_signal(signal.SIGCONT)
        repeated = await player.slash("draw")
        assert (moves_shown(repeated), "already played" in repeated["content"]) == (1, True)
        assert moves_shown(await player.slash("draw")) == 2

        fake.fail_once("callback", 404, 10062)
        await fake.slash("draw", user=7)
        assert moves_shown(await player.slash("move", moves="draw x2")) == 5  # not a repeat
        for _ in ("with its picture", "without"):
            fake.fail_once("POST channels", 400, 200000)
        await fake.say(f"<@{APP}> d", user=7)
        await fake.until(lambda: len(fake.calls_to("POST channels")) == 2)
    async with bot():
        assert moves_shown(await player.slash("draw")) == 6
        for lost in ("undo", "draw"):
            fake.fail_once("callback", 404, 10062)
            await fake.slash(lost, user=7)
        assert "already played" in (await player.slash("undo", times=1))["content"]


async def test_an_answer_is_posted_once_and_a_lost_share_can_be_repeated(fake, bot):
    player = Remote(fake, 7)
    async with bot():
        await player.slash("new", deal=DEAL)
        fake.drop_once("POST channels", after_handling=True)
        await player.say(f"<@{APP}> draw")
        await fake.until(lambda: fake.calls_to("DELETE"))
        assert len(fake.posts(fake.home.general)) == 1

        await player.slash("daily")
        await player.slash("draw")
        ended = await player.press(await player.slash("resign"), "Yes")
        fake.fail_once("callback", 404, 10062)
        await player.push(ended, "Share")
        assert "Lost" in (await player.press(ended, "Share"))["content"]
        assert "already shared" in (await player.press(ended, "Share"))["content"]


async def test_menus_reset_searches_show_and_the_role_counts_as_a_mention(fake, bot):
    player = Remote(fake, 7)
    async with bot():
        table = await player.slash("new", deal=TWO_DECKS)
        for entry in ("stats", "stats", "rules canfield", "check"):
            before = menu_id(table)
            exchange = await fake.component(table, before, [entry], user=7)
            await answered(fake, exchange)
            assert menu_id(table) != before
        assert "⏳" in exchange.ack.body["data"]["content"]
        assert "⏳" not in table["content"]
        assert custom_id(table, "Draw")

        assert "my role" in (await player.say(f"<@&{fake.home.bot_role}> draw"))["content"]
    async with bot(message_content=True):
        assert moves_shown(await player.say(f"<@&{fake.home.bot_role}> draw")) == 1


async def test_players_who_press_at_once_each_get_their_own_language(fake, bot):
    words = {"de": ("Zieh", "Coach", "Kartenzüge", "Zielstapel"), "ru": ("Взять", "Коуч", "ходов", "Дома")}

    async def play(user, locale):
        player, (draw, coach, move, foundations) = Remote(fake, user, locale=locale), words[locale]
        table = await player.press(await player.slash("new", deal=DEAL), draw)
        assert f"0 {move}" in table["content"]
        assert foundations in table["attachments"][0]["description"]
        exchange = await player.push(table, coach)
        advice = await answered(fake, exchange)
        return exchange.ack.body["data"]["content"], advice["content"], exchange.calls[-1].files["table.png"]

    async with bot():
        german, russian, german_too = await asyncio.gather(play(7, "de"), play(8, "ru"), play(9, "de"))
    assert ("Der Coach denkt nach" in german[0], "Sieh zuerst den Talon" in german[1]) == (True, True)
    assert ("Коуч думает" in russian[0], "просмотрите колоду" in russian[1]) == (True, True)
    assert german[2] == german_too[2] != russian[2]
