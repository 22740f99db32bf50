"""A channel's shared table, as three friends meet it."""

import asyncio
import json
import re

import pytest

from bot.days import DAY_MS
from bot.engine.variants import VARIANTS
from bot.play.scheduler import Undelivered
from bot.play.screens import Audience, PostedAt
from bot.store.store import open_store
from tests.rigs.friends import CHANNEL, Friend, friends_in, run_jobs
from tests.rigs.sender import Sender
from tests.rigs.world import GUILD, World, labels_of
from tests.samples import chained, first_win

WIN = first_win("canfield")["line"]


@pytest.fixture
def friends(world):
    return friends_in(world)


async def shared_game(world):
    return await world.store.shared_tables.running_in(CHANNEL)


def turns_on(table):
    return re.findall(r"^▸ (.*)", table.text, re.MULTILINE)


async def win_together(players):
    """The players take turns at ten steps each."""
    await players[0].say("new together")
    for turn, line in enumerate(chained(WIN, 10)):
        players[0].world.now += 1000
        ending = await players[turn % len(players)].say(line)
    return ending


async def posted(player, table):
    """A sender whose one message is this table."""
    sender = Sender()
    sender.messages.append((CHANNEL, table))
    await player.world.service.live_message_posted(player.request(), table.topic, PostedAt(1, CHANNEL))
    return sender


@pytest.mark.parametrize("variant", VARIANTS)
async def test_anyone_presses_or_types_at_any_game_and_the_last_turns_are_named(world, friends, variant):
    ann, bob, cy = friends
    table = await ann.say(f"new {variant} together:true")
    await bob.say("draw", game_version=table.game_version)
    world.restart()
    table = await ann.say("draw", game_version=(await cy.say("draw x2")).game_version)
    turns = [turn.replace(" (last pass)", "") for turn in turns_on(await cy.say("draw"))]
    assert turns == ["2 draws · Cy", "a draw · Ann", "a draw · Cy"]
    assert (table.board.view.variant.id, table.board.shared, table.audience) == (variant, True, Audience.PUBLIC)


@pytest.mark.parametrize("typed", ["new together", "New Together: True hard", "together double", "new together:false"])
async def test_ways_to_type_it(friends, typed):
    assert (await friends[0].say(typed)).board.shared == ("false" not in typed)


async def test_a_channel_has_one_table_even_if_two_deal_at_once(world, friends):
    ann, bob, cy = friends
    first, second = await asyncio.gather(ann.say("new together"), bob.say("new double together"))
    assert first.game_version == second.game_version
    assert (await cy.say("new together", channel=CHANNEL + 1)).game_version != first.game_version
    assert "needs other people" in (await world.player(7, None).say("new together", channel=3)).text
    assert "done in chat" in (await cy.say("new together", channel=None)).text
    assert "fresh deal" in (await cy.say("new together CHZR-MHW4-F89D")).text


async def test_presses_at_the_same_moment_play_once_and_the_others_hear_who_was_first(world, friends):
    table = await friends[0].say("new together")
    answers = await asyncio.gather(*(each.press(table, "Draw") for each in friends))
    (first,) = [each for each, answer in zip(friends, answers, strict=True) if answer.ok]
    told = [(answer.text.split(": ")[-1], answer.audience, answer.board) for answer in answers if not answer.ok]
    assert told == [(first.name, Audience.QUIET, None)] * 2
    assert (await shared_game(world)).history.move_count == 1


async def test_two_processes_play_each_position_once_and_keep_every_turn(world, address, friends):
    await friends[0].say("new quadruple together")
    async with open_store(address, busy_seconds=30) as store:
        worlds = (world, World(store))
        crowd = [Friend(worlds[number % 2], number, f"P{number}") for number in range(20, 40)]
        for _ in range(3):
            table = await friends[0].say("together")
            presses = await asyncio.gather(*(each.press(table, "Draw") for each in crowd))
            assert sum(each.ok for each in presses) == 1
        typed = await asyncio.gather(*(each.say("draw") for each in crowd[:4]))
    game = await shared_game(world)
    moves = await world.store.shared_tables.last_moves(game.number, 100)
    assert ([each.ok for each in typed], game.history.move_count) == ([True] * 4, 7)
    assert [move.line for move in moves] == [6, 5, 4, 3, 2, 1, 0]


async def test_the_same_move_typed_by_two_at_once_plays_once(world, friends):
    ann, bob, _ = friends
    await ann.say("new together")
    table = await ann.say("draw", key="draw")
    assert (await bob.say("draw", key="draw")).text.endswith("first: Ann")
    await world.store.messages.clear_keys(ann.id, *table.game_version)
    assert (await bob.say("draw", key="draw")).ok


async def test_typing_goes_to_ones_own_game_until_one_turns_to_the_shared_table(world, friends):
    ann, bob, _ = friends
    await bob.say("new")
    table = await ann.say("new together")
    assert not (await bob.say("draw")).board.shared
    before = await bob.game()
    await bob.press(table, "Draw")
    assert (await bob.say("draw")).board.shared
    assert await bob.game() == before
    assert not (await bob.say("draw", channel=CHANNEL + 1)).board.shared
    assert not (await bob.say("together", "table")).board.shared
    assert (await ann.say("table")).board.shared
    world.now += DAY_MS // 2  # Bob's own game has lain idle, and isn't on show in this channel.
    assert (await bob.say("draw")).board.shared
    await bob.say("resume")
    world.now += DAY_MS  # Now the shared table has lain idle too.
    assert [(await each.say("draw")).board.shared for each in (bob, ann)] == [False, True]


async def test_only_its_own_channel_reaches_it(world, friends):
    ann, bob, _ = friends
    table = await ann.say("new together")
    for where in ({"channel": CHANNEL + 1}, {"channel": None}):
        assert not (await bob.press(table, "Draw", **where)).ok
        assert not (await bob.say(f"show {table.game_version.game}", **where)).ok
    await world.store.servers.change(GUILD, play_channels=str(CHANNEL + 1))
    assert not (await bob.press(table, "Draw")).ok


async def test_one_can_undo_only_ones_own_move_while_it_is_the_last(world, friends):
    ann, bob, _ = friends
    await ann.say("new together", "draw")
    await bob.say("draw")
    assert [(await ann.say("undo")).ok, (await bob.say("undo 2")).ok] == [False, False]
    assert turns_on(await bob.say("undo")) == ["a draw · Ann", "took a move back · Bob"]
    for verb in ("undo", "restart", "hint", "check", "back 1"):
        assert not (await bob.say(verb)).ok
    assert (await shared_game(world)).history.move_count == 1


async def test_who_may_end_it(world, friends):
    ann, bob, _ = friends
    for ender, facts, idle in ((ann, {}, 0), (bob, {"manager": True}, 0), (bob, {}, DAY_MS)):
        table = await ann.say("new together", "draw")
        world.now += max(0, idle - 1)
        assert "Only the player who started" in (await bob.press(table, "End this table")).text
        world.now += 1
        question = await ender.press(table, "End this table", **facts)
        assert (question.board, question.audience) == (None, Audience.QUIET)
        assert "was ended" in (await ender.press(question, "Yes", **facts)).text
        late = await bob.press(table, "Draw")
        assert (await shared_game(world), late.board, "is over" in late.text) == (None, None, True)


async def test_the_coach_says_who_asked_and_anyone_plays_its_plan(friends):
    ann, bob, cy = friends
    advised = await bob.press(await ann.say("new together", "look through the stock"), "Coach")
    assert turns_on(advised)[-1] == "asked the coach · Bob"
    assert not [label for label in labels_of(advised) if "peeks" in label]
    assert turns_on(await cy.press(advised, "Play"))[-1].endswith("· Cy")


async def test_the_ending_credits_everyone_and_the_server_keeps_a_record(world, friends):
    ann, bob, cy = friends
    await ann.say("new together", "draw", "resign", "yes")
    await ann.say("new together", "resign", "yes")  # without a move, so it doesn't count
    await win_together([ann])
    ending = await win_together([ann, bob])
    credits = re.findall(r"(\d+) turned up, (\d+) sent home · (\w+)", ending.text)
    assert sorted(name for *_, name in credits) == ["Ann", "Bob"]
    # The deal turns up one of the reserve's 13 cards, and sends one of the 52 home.
    assert [sum(int(row[column]) for row in credits) for column in (0, 1)] == [12, 51]
    assert "Won together here: 2 of 3. Streak: 2 (best 2)." in ending.text
    assert "2 of 3" in (await cy.say("together")).text
    assert not await world.store.results.begun(ann.id)
    assert "Ann" not in (await ann.say("leaderboard all")).text
    await world.service.note_bot_absent(GUILD, was_removed=True)
    assert "Won together" not in (await cy.say("together")).text


async def test_its_review_opens_for_someone_who_only_watched(friends):
    ann, _, cy = friends
    ending = await ann.say("new together", "draw", "resign", "yes")
    review = await cy.press(ending, "Review")
    assert (review.ok, review.audience) == (True, Audience.PRIVATE)
    assert review.text.startswith("**Review** (Canfield, together)")
    assert (await ann.say("review")).text == review.text


async def test_export_and_deletion_cover_a_players_part_and_the_game_goes_on(world, friends):
    ann, bob, _ = friends
    await ann.say("new together", "draw")
    sender = await posted(bob, await bob.say("draw"))
    data = json.loads(await ann.export())
    assert ([seat["name"] for seat in data["shared_players"]], len(data["shared_turns"])) == (["Ann"], 1)
    await ann.say("mydata delete", "yes")
    await run_jobs(world, sender, after_ms=1000)
    assert turns_on(sender.last) == ["a draw · a former player", "a draw · Bob"]
    assert not any((await world.store.players.raw(ann.id)).values())
    assert (await bob.say("draw")).ok


async def test_a_private_player_is_not_named_and_nobodys_settings_change_the_message(friends):
    ann, bob, _ = friends
    await bob.say("settings tables:private language:de deck:colour-blind")
    first = await ann.say("new together")
    table = await bob.press(first, "Draw")
    assert turns_on(table) == ["a draw · a private player"]
    assert (table.audience, table.locale, table.preferences) == (Audience.PUBLIC, first.locale, first.preferences)


async def test_the_job_shows_a_move_whose_answer_was_lost_and_otherwise_edits_nothing(world, friends):
    ann, bob, _ = friends
    sender = await posted(ann, table := await ann.say("new together"))
    await run_jobs(world, sender, after_ms=3000)
    assert sender.edits == 0
    await bob.press(table, "Draw")
    sender.refusal = Undelivered()
    await run_jobs(world, sender, after_ms=3000)
    sender.refusal = None
    for _ in range(3):
        await run_jobs(world, sender, after_ms=60_000)
    assert (turns_on(sender.last), sender.edits) == (["a draw · Bob"], 2)


async def test_nothing_that_follows_its_ending_prints_the_number_that_it_is_saved_under(friends):
    ann, _, cy = friends
    ending = await ann.say("new together", "draw", "resign", "yes")
    review = await cy.press(ending, "Review")
    screens = [await cy.press(review, label) for label in ("Try from the last win", "Show the win", "Play again")]
    assert all(screen.ok for screen in screens)
    screens.append(await ann.say("new together", "resign", "yes", "replay"))
    assert "no moves to replay" in screens[-1].text
    assert [screen.text for screen in screens if re.search(r"\d{10}", screen.text)] == []


@pytest.mark.parametrize(
    ("start", "lasts", "ending"), [("sprint", 180_000, "Time is up"), ("daily", DAY_MS // 2, "day closed")]
)
async def test_a_move_typed_just_after_ones_own_time_ran_out_is_not_played_here(world, friends, start, lasts, ending):
    ann, bob, _ = friends
    await ann.say("new together")
    await bob.say(start, "draw")
    world.now += lasts + 5000
    world.restart()
    assert ending in (await bob.say("draw")).text
    assert not (await shared_game(world)).begun
    world.now += 60_000
    assert (await bob.say("draw")).board.shared
