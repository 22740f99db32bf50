"""Everything that can be sent, against Discord's limits."""

import asyncio
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import slash
from bot.chat.limits import CONTENT_LIMIT
from bot.chat.markup import mention
from bot.chat.messages import draft_of
from bot.engine.deals import Deal
from bot.engine.variants import VARIANTS
from bot.play.context import Context
from bot.play.display.autocomplete import suggest_moves
from bot.play.display.table import show
from bot.play.games.begin import fresh_game
from bot.play.replies import Anchor, Request
from bot.preferences import Preferences
from bot.store.games import LoadedGame
from bot.store.records import Origin
from tests.rigs.world import InlineRunner
from tests.samples import chained, first_win, reachable_tables, table

LARGEST_ID = 2**63 - 1
LARGEST_ANCHOR = Anchor(2**31 - 1, 2**31 - 1)


async def check_message(reply):
    draft = await draft_of(replace(reply, anchor=reply.anchor and LARGEST_ANCHOR), LARGEST_ID)
    message = draft.for_editing()
    assert 0 < len(message["content"]) < CONTENT_LIMIT  # at the limit, it was cut
    if draft.attachment:
        assert 0 < len(draft.attachment.description) <= 1024
        assert len(draft.attachment.data) <= (100_000 if reply.board else 10 * 2**20)
    rows = [row["components"] for row in message["view"].to_components()] if message["view"] else []
    assert len(rows) <= 5
    ids = [control["custom_id"] for row in rows for control in row]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    for row in rows:
        if options := row[0].get("options"):
            assert (len(row), len({option["value"] for option in options})) == (1, len(options))
            assert len(options) <= 25
            assert all(0 < len(option[part]) <= 100 for option in options for part in ("label", "value"))
        else:
            assert len(row) <= 5
            assert all(0 < len(control["label"]) <= 80 for control in row)


async def check_table(position, display, page=1):
    context = Context(Request(LARGEST_ID), None, None, None, InlineRunner(), 0, None)
    game = fresh_game(context, Deal.from_seed(position.variant, "0" * 10), Origin.PRACTICE)
    game = replace(game, history=replace(game.history, table=position))
    await check_message(await show(context, LoadedGame(game, Preferences(display=display)), "x" * 400, page=page))


@settings(max_examples=80)
@given(reachable_tables(), st.sampled_from(["picture", "text"]), st.integers(1, 3), st.sampled_from(["", "t", "d, "]))
def test_any_reachable_table_fits(position, display, page, typed):
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(check_table(position, display, page))
    suggestions = suggest_moves(position.view(), typed)
    assert len(suggestions) <= 25
    assert all(0 < len(part) <= 100 for suggestion in suggestions for part in suggestion)


async def test_the_fullest_table_fits():
    pile = " ".join(f"{rank}{'SH'[place % 2]}" for place, rank in enumerate("KQJT98765432A" * 2))
    for display in ("picture", "text"):
        await check_table(table(*[pile] * 7, variant="quadruple", waste="TD TC TH", seen=True), display)


async def test_every_other_message_fits(world):
    player = world.player(LARGEST_ID)
    for variant in [*VARIANTS, *VARIANTS]:
        await player.lose(variant)
        await player.say(f"new {variant}", "draw")
    await player.win(start="daily")
    lines = ["help", "stats", "history", "games", "settings", "leaderboard", "share", "review 1", "mydata export"]
    lines += ["mydata delete", "new quadruple", "yes", *chained(first_win("quadruple")["line"], 200)]
    for line in [*lines, *(f"{verb} {variant}" for verb in ("rules", "stats") for variant in VARIANTS)]:
        await check_message(await player.say(line, name_of=mention))


def test_command_definitions_fit():
    def check(node):
        assert 0 < len(node["name"]) <= 32
        assert 0 < len(node["description"]) <= 100
        assert len(node.get("choices", ())) <= 25
        required = [bool(option.get("required")) for option in node.get("options", ())]
        assert required == sorted(required, reverse=True)
        for option in node.get("options", ()):
            check(option)

    for command in slash.definitions():
        check(command)
