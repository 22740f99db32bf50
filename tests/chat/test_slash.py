import logging
from contextlib import ExitStack

import pytest

from bot.chat import drafts, slash
from bot.play import admission
from bot.play.admission import BUSY
from bot.play.display import table as tables
from bot.play.service import APOLOGY
from tests.rigs.room import button, open_room
from tests.samples import chained, first_win

WIN = first_win("canfield")["line"]


async def test_every_slash_command(room):
    used = set()

    async def answer(name, **options):
        used.add(name.split()[0])
        return await room.slash(name, **options)

    assert "/move t2 f" in (await answer("help", topic="learn")).content
    assert "King goes on an Ace" in (await answer("rules", variant="quadruple")).content
    assert "Quadruple" in (await answer("new", variant="quadruple")).content
    assert "0 card moves" in (await answer("new")).content
    assert "1 card move" in (await answer("move", moves="r f")).content
    assert "Drew" in (await answer("draw", times=2)).content
    assert "Took back 2 moves" in (await answer("undo")).content
    assert "Played 2 moves again" in (await answer("redo")).content
    assert (await answer("next")).attachments
    await room.press(await answer("coach"), "Yes, help me")
    assert "to win" in (await answer("coach")).content
    assert "Hint:" in (await answer("hint")).content
    assert "**Yes**" in (await answer("check")).content
    assert "needs the reserve gone" in (await answer("finish")).content
    assert "Quadruple" in (await answer("resume", game="quadruple")).content
    assert "Quadruple" in (await answer("table")).content
    await answer("resume", game="canfield")
    await answer("undo", times=9)
    assert "home" in (await answer("auto")).content
    await room.press(await answer("restart"), "Yes")
    await answer("draw")
    await room.press(await answer("resign"), "Yes")
    assert "could still have won" in (await answer("review")).content
    assert (await answer("replay")).attachments[0].filename.endswith(".gif")
    assert "Played 1 · won 0" in (await answer("stats", variant="canfield")).content
    assert "resigned" in (await answer("history")).content
    assert (await answer("daily")).ephemeral
    assert "All time" in (await answer("leaderboard", period="all")).content
    assert "**high**" in (await answer("settings", contrast="high")).content
    assert (await answer("mydata export")).attachments[0].filename.endswith(".json")
    assert "Joined: 1 of 8" in (await answer("race", minutes=5)).content
    assert "no daily post" in (await answer("setup")).content
    assert "Win from here" in (await answer("puzzle", kind="win")).content
    assert used == {command["name"] for command in slash.definitions()}


async def test_a_win_is_shown_and_counted(room):
    await room.slash("new")
    for line in chained(WIN):
        table = await room.slash("move", moves=line)
    assert "won" in table.content
    assert "52" in table.attachments[0].description
    assert "Played 1 · won 1" in (await room.slash("stats")).content


async def test_refusals_are_private_and_a_command_without_a_game_offers_one(room):
    offer = await room.slash("draw")
    assert offer.ephemeral
    await room.press(offer, "Deal Canfield")
    assert (await room.slash("move", moves="t1 t1")).ephemeral
    assert [bool(post.attachments) for post in room.posts()] == [True]


@pytest.mark.slow
async def test_fifty_typed_moves_leave_one_table_even_across_a_restart(room):
    await room.slash("new")
    for number, step in enumerate(WIN[:50]):
        if number == 25:
            await room.restart()
        await (room.say(step) if number % 5 == 0 else room.slash("move", moves=step))
    (table,) = room.posts()
    assert f"{50 - WIN[:50].count('draw')} card moves" in table.content


async def test_a_finished_table_shrinks_to_a_line_that_others_can_try(room):
    await room.slash("new")
    for line in chained(WIN):
        await room.slash("move", moves=line)
    await room.slash("new", variant="quadruple")
    line, _ = room.posts()
    assert not line.attachments
    assert "won" in line.content
    tried = (await room.press(line, "Try my deal", by=room.other)).response
    assert tried.content.splitlines()[0].endswith("· other")
    assert "Practice" in tried.content


async def test_private_tables_and_dailies_never_reach_the_channel(room):
    daily = await room.slash("daily")
    await room.press(daily, "Draw")
    assert all([(await room.slash(name)).ephemeral for name in ("table", "draw", "hint", "check", "undo")])
    await room.slash("settings", tables="private")
    assert (await room.slash("new")).ephemeral
    assert room.posts() == []


async def test_a_daily_is_shared_in_public_with_a_button_for_anyone(room):
    await room.slash("daily")
    for line in chained(WIN):
        table = await room.slash("move", moves=line)
    await room.press(table, "Share")
    (summary,) = room.posts()
    assert not summary.attachments
    assert (await room.press(summary, "Play today's deal", by=room.other)).response.ephemeral


async def test_a_text_table_replaces_the_picture(room):
    await room.slash("settings", display="text")
    table = await room.slash("new")
    assert not table.attachments
    assert "t4" in table.content


async def test_a_game_follows_its_player_into_a_dm(room):
    await room.slash("new")
    await room.slash("move", moves="r f")
    table = (await room.player.user.slash("draw")).response
    assert "1 card move" in table.content


async def test_autocomplete_offers_legal_moves_and_games(room):
    await room.slash("new")
    moves = await room.player.autocomplete(room.channel, "move", "moves", "draw, r")
    assert (await room.slash("move", moves=moves[0]["value"])).attachments
    games = await room.player.autocomplete(room.channel, "resume", "game", "can")
    assert (await room.slash("resume", game=games[0]["value"])).attachments


@pytest.mark.parametrize("typed", ["@everyone", "<@123456789012345678>", "[x](https://evil.example)", "**zz** ||zz||"])
async def test_what_was_typed_is_never_echoed(room, typed):
    await room.slash("new")
    uses = [
        ("move", "moves", typed),
        ("move", "moves", f"t1 {typed}"),
        ("new", "deal", typed),
        ("resume", "game", typed),
    ]
    replies = [await room.slash(name, **{option: value}) for name, option, value in uses] + await room.say(typed)
    assert len(replies) == 5
    for reply in replies:
        assert not any(part in reply.content for part in ("@e", "<@123", "](", "://", "evil.", "**zz", "||"))


async def test_an_unexpected_error_is_a_private_apology(room, monkeypatch, caplog):
    await room.slash("new")
    monkeypatch.setattr(tables, "offers_for", lambda view: 1 / 0)
    reply = await room.slash("draw")
    assert (reply.content, reply.ephemeral, await room.moves_made()) == (APOLOGY, True, 0)
    assert [record.exc_info[0] for record in caplog.records if record.levelno == logging.ERROR] == [ZeroDivisionError]


async def test_a_picture_that_fails_gives_the_table_in_words(room, monkeypatch):
    monkeypatch.setattr(drafts, "table_png", lambda *_: 1 / 0)
    table = await room.slash("new")
    assert "in words" in table.content
    assert button(table, "Draw")


async def test_a_player_who_is_too_fast_is_told_and_others_play_on(world):
    async with open_room(world, commands_per_second=5) as room:
        room.env.bot.admission._pace._clock = lambda: 0
        replies = [await room.slash("help") for _ in range(21)]
        assert ["too fast" in reply.content for reply in replies] == [False] * 20 + [True]
        assert (await room.slash("new", by=room.other)).attachments


def test_the_allowance_comes_back_at_five_a_second():
    now = [0.0]
    gate = admission.Admission(5, lambda: now[0])
    assert sum(not gate.objection(7) for _ in range(30)) == 20
    now[0] += 1
    assert sum(not gate.objection(7) for _ in range(30)) == 5


async def test_an_overloaded_bot_says_busy_and_recovers(room):
    at_work = room.env.bot.admission.at_work
    at_work.update(range(admission.MOST_AT_WORK))
    assert (await room.slash("new")).content == BUSY
    at_work.clear()
    assert (await room.slash("new")).attachments


def test_one_players_queue_is_short_and_turns_nobody_else_away():
    gate = admission.Admission(0)
    with ExitStack() as waiting:
        for _ in range(admission.MOST_AT_WORK):
            if not gate.objection(7):
                waiting.enter_context(gate.working_for(7, starts_game=False))
        assert (gate.queued[7], gate.objection(8)) == (4, None)
    assert not gate.objection(7)


def test_a_rush_of_new_games_turns_nobody_away():
    gate = admission.Admission(0)
    with ExitStack() as waiting:
        for player in range(200):
            assert not gate.objection(player, starts_game=True)
            waiting.enter_context(gate.working_for(player, starts_game=True))
        assert not gate.objection(1000)
