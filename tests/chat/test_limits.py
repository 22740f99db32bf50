"""Everything that can be sent, against Discord's limits."""

import asyncio
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import slash
from bot.chat.drafts import draft_of
from bot.chat.limits import CONTENT_LIMIT
from bot.engine.variants import VARIANTS
from bot.play.display.autocomplete import suggest_moves
from bot.play.requests import Request
from bot.play.screens import GameVersion
from bot.preferences import Names
from bot.text.catalogues import LANGUAGES
from bot.text.messages import translate
from tests.rigs.records import add_games, finished_game
from tests.rigs.world import screen_of
from tests.samples import chained, first_win, reachable_tables, table

LARGEST_ID = 2**63 - 1
LONGEST_NAMES = Names("_" * 32, "_" * 32)  # escaping doubles them
LARGEST_ANCHOR = GameVersion(2**31 - 1, 2**31 - 1)


async def check_message(world, reply):
    draft = await world.player(LARGEST_ID).draft(reply, names=LONGEST_NAMES)
    for locale in LANGUAGES:
        check_draft(at_its_worst(draft, locale))


def at_its_worst(draft, locale):
    screen = replace(draft.screen, game_version=draft.screen.game_version and LARGEST_ANCHOR, locale=locale)
    return replace(draft, screen=screen, player=LARGEST_ID, name=Request(LARGEST_ID, names=LONGEST_NAMES).own_name)


def check_draft(draft):
    message = draft.for_editing()
    assert 0 < len(message["content"]) < CONTENT_LIMIT  # at the limit, it was cut
    if draft.attachment:
        assert 0 < len(translate(draft.attachment.description, draft.screen.locale)) <= 1024
        assert len(draft.attachment.data) <= (100_000 if draft.screen.board else 10 * 2**20)
    rows = [row["components"] for row in message["view"].to_components()] if message["view"] else []
    assert len(rows) <= 5
    ids = [control["custom_id"] for row in rows for control in row]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    for row in rows:
        assert len(row[0].get("placeholder", "")) <= 150
        if options := row[0].get("options"):
            assert (len(row), len({option["value"] for option in options})) == (1, len(options))
            assert len(options) <= 25
            assert all(0 < len(option[part]) <= 100 for option in options for part in ("label", "value"))
        elif "placeholder" not in row[0]:
            assert len(row) <= 5
            assert all(0 < len(control["label"]) <= 80 for control in row)


def check_table(position, display, page=1, locales=LANGUAGES):
    screen = screen_of(position, "x" * 400, display=display)
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        for locale in locales:
            draft = runner.run(draft_of(None, Request(1), replace(screen, locale=locale), 0))
            check_draft(at_its_worst(replace(draft, page=page), locale))


@pytest.mark.parametrize("locale", LANGUAGES)
@settings(max_examples=20)
@given(reachable_tables(), st.sampled_from(["picture", "text"]), st.integers(1, 3), st.sampled_from(["", "t", "d, "]))
def test_any_reachable_table_fits(locale, position, display, page, typed):
    check_table(position, display, page, [locale])
    suggestions = suggest_moves(position.view(), typed)
    assert len(suggestions) <= 25
    assert all(0 < len(part) <= 100 for suggestion in suggestions for part in suggestion)


def test_the_fullest_table_fits():
    pile = " ".join(f"{rank}{'SH'[place % 2]}" for place, rank in enumerate("KQJT98765432A" * 2))
    for display in ("picture", "text"):
        check_table(table(*[pile] * 7, variant="quadruple", waste="TD TC TH", seen=True), display)


@pytest.mark.slow
async def test_every_other_message_fits(world):
    player = world.player(LARGEST_ID)
    for variant in [*VARIANTS, *VARIANTS]:
        await player.lose(variant)
        await player.say(f"new {variant}", "draw")
    await player.win(start="daily")
    lines = ["help", "stats", "history", "games", "settings", "leaderboard", "share", "review 1", "mydata export"]
    lines += ["stats more", "variants", "variants more", "resume", "new freecell"]
    lines += ["mydata delete", "new quadruple", "yes", *chained(first_win("quadruple")["line"], 200)]
    for line in [*lines, *(f"{verb} {variant}" for verb in ("rules", "stats") for variant in VARIANTS)]:
        await check_message(world, await player.say(line))
    await player.say("settings display:text")
    await add_games(world.store, [finished_game(player.id, 100 + n, variant=it) for n, it in enumerate(VARIANTS)])
    await check_message(world, await player.say("stats more"))


def test_command_definitions_fit():
    def longest(node, part):
        return max(map(len, [node.get(part, ""), *node.get(f"{part}_localizations", {}).values()]))

    def size(node):
        """Discord counts each field's longest translation toward a command's total."""
        is_choice, children = "value" in node, [*node.get("options", ()), *node.get("choices", ())]
        assert 0 < longest(node, "name") <= (100 if is_choice else 32)
        assert is_choice or 0 < len(node["description"]) <= longest(node, "description") <= 100
        assert len(children) <= 25
        required = [bool(option.get("required")) for option in node.get("options", ())]
        assert required == sorted(required, reverse=True)
        return (
            longest(node, "name") + longest(node, "description") + len(node.get("value", "")) + sum(map(size, children))
        )

    assert max(map(size, slash.definitions())) <= 8000
