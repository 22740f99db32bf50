"""What a newcomer meets: /help, a first table, and the way on from each ending."""

import re

import pytest

from bot.attachments import in_words
from bot.chat.rows import rows_of
from bot.days import DAY_MS
from bot.play.screens import Menu
from tests.rigs.puzzling import facts, puzzle_on, solve
from tests.rigs.world import action_in, actions_of, labels_of


def on_screen(screen):
    """What chat shows without another press: the buttons, and each menu's prompt."""
    rows = rows_of(screen)
    return [label for row in rows for label in ([row.prompt] if isinstance(row, Menu) else [it.label for it in row])]


def words_in(screen):
    """Whatever has two letters in a row is a word, so `t2`, `7♥` and `→` are not."""
    shown = " ".join([screen.board.heading if screen.board else "", screen.text, *on_screen(screen)])
    return sum(bool(re.search(r"[A-Za-z]{2}|^[Aa]$", word)) for word in shown.split())


@pytest.mark.parametrize(
    ("label", "leads_to"),
    [
        ("Play", "Canfield · 0 card moves"),
        ("Today's deal", "Daily 70"),
        ("Today's puzzle", "Daily puzzle 70"),
        ("With friends", "`/race`"),
        ("Learn", "How to play"),
    ],
)
@pytest.mark.parametrize("typed", [False, True])
async def test_each_button_of_the_front_door_can_be_pressed_or_typed(world, player, label, leads_to, typed):
    door = await player.say("help")
    world.restart()
    screen = await (player.say(label.lower()) if typed else player.press(door, label))
    assert leads_to in (screen.board.heading if screen.board else screen.text)


async def test_play_goes_back_to_an_unfinished_game_and_the_first_puzzle_is_only_for_newcomers(player):
    door = await player.say("new", "draw", "help")
    assert (await player.press(door, "Play")).board.view.stock_count == 31
    assert "Try a quick puzzle" in labels_of(door)
    await player.win(before=["yes"])
    assert labels_of(await player.say("help")) == ["Play", "Today's deal", "Today's puzzle", "With friends", "Learn"]


async def test_playing_with_friends_has_buttons_only_where_there_are_other_people(world, player):
    for alone in (
        await world.player(8, guild=None).say("help friends"),
        await player.say("help friends", on_page=True),
    ):
        assert (labels_of(alone), "in a Discord server" in alone.text) == (["Back"], True)
    page = await player.say("help friends")
    for action in actions_of(page):
        assert (await player.say(action.command, channel=900)).ok, action.command


async def test_a_first_table_has_few_words_and_its_other_tools_come_with_the_first_move(world, player):
    first = await player.say("new")
    assert first.text == "A gentle deal, proven winnable.\nFoundations start at **J**."
    assert on_screen(first)[:-1] == ["Take the lesson", "r J♥ → home", "Look through the stock", "Draw", "Coach"]
    assert {"Next", "Auto", "Undo"} < set(on_screen(await player.press(first, "Draw")))
    assert "Auto" in on_screen(await player.say("new", "yes"))
    assert (await world.player(8).say("new", "Auto")).board.view.home == 2


@pytest.mark.parametrize("label", ["Today's deal", "Today's puzzle", "With friends"])
async def test_the_tables_menu_leads_on_and_leaves_the_game_as_it_was(player, label):
    table = await player.say("new", "draw")
    assert (await player.press(table, label)).ok
    assert (await player.say("resume canfield")).game_version == table.game_version


async def test_stats_lead_with_four_figures_and_the_rest_is_a_press_away(world, player):
    await player.lose()
    await player.win()
    await player.win(start="daily")
    stats = await player.say("stats")
    figures = [("win rate", "67%"), ("wins in a row", "2"), ("daily streak", "1"), ("puzzle streak", "0")]
    assert stats.figure.content.figures == figures
    assert stats.text.splitlines()[1:] == ["Played 3 · won 2"]
    assert "win rate 67% · wins in a row 2" in in_words(stats).text
    assert (await player.file(stats)).data.startswith(b"\x89PNG")
    assert "Casino score" in (await player.press(stats, "More stats")).text
    assert "best streak 2" in await player.read("stats canfield")
    assert "Quadruple" in (await player.press(await player.say("stats quadruple"), "More stats")).text


def next_up(ending):
    return [label for label in labels_of(ending) if label in ("Today's deal", "Today's puzzle", "Solve a puzzle")]


async def test_each_ending_leads_to_what_the_player_has_not_done_today(world, player):
    ending = await player.lose("quadruple")
    assert next_up(ending) == ["Today's deal"]
    assert (await player.press(ending, "Today's deal")).board.heading.startswith("Daily 70, Quadruple")
    ending = await player.say("draw", "resign", "yes")
    assert next_up(ending) == ["Today's puzzle"]
    await solve(player, await player.press(ending, "Today's puzzle"))
    assert next_up(await player.lose()) == ["Solve a puzzle"]
    world.now += DAY_MS
    assert next_up(await player.lose(start="daily 3")) == ["Today's deal"]
    assert next_up(await solve(player, await player.say("puzzle daily"))) == ["Today's deal"]


async def test_a_shared_tables_ending_offers_todays_deal_to_anyone(player):
    await player.lose(start="daily")
    ending = await player.say("new together", "draw", "resign", "yes", channel=900)
    assert action_in(ending, "Today's deal").for_anyone


@pytest.mark.parametrize("newcomer", range(1, 6))
async def test_a_newcomer_solves_something_within_five_presses_and_80_words(world, newcomer):
    """They press the first button of /help, and read everything that is shown before the press that solves it."""
    player = world.player(newcomer)
    screens = [await player.say("help")]
    screens.append(await player.press(screens[0], on_screen(screens[0])[0]))
    puzzle = await puzzle_on(player, screens[1])
    while facts(screens[-1])["state"] == "open":
        played = (await world.store.games.numbered(newcomer, screens[-1].game_version.game)).history.moves()
        rest = tuple(puzzle.line[len(played) :])
        move = next(offer for offer in screens[-1].board.moves if rest[: len(offer.moves)] == offer.moves)
        assert move.label in on_screen(screens[-1])
        screens.append(await player.press(screens[-1], move.label))
    assert facts(screens[-1])["state"] == "solved"
    assert len(screens) - 1 <= 5
    assert sum(map(words_in, screens[:-1])) <= 80


async def test_asking_for_help_in_other_words_offers_it(player):
    assert "Learn" in labels_of(await player.press(await player.say("help me"), "help"))
