import asyncio

import pytest

from bot.features.contests.jobs import ContestMessages
from bot.play.scheduler import Refused
from bot.play.screens import Audience, PostedAt
from bot.store.store import open_store
from tests.rigs.sender import Sender
from tests.rigs.world import World, labels_of, listed
from tests.samples import chained, first_win

WIN = chained(first_win("canfield")["line"])
TEN_MINUTES = 600_000


@pytest.fixture
def rival(world):
    return world.player(8)


async def started(maker, *others):
    """The race's message, with everyone at their table."""
    lobby = await maker.say("race")
    for other in others:
        lobby = (await other.press(lobby, "Join")).companion
    message = (await maker.press(lobby, "Start")).companion
    for other in others:
        await other.press(message, "Open my table")
    return message


async def test_the_first_to_win_takes_it_and_nobodys_other_game_is_touched(player, rival):
    await rival.say("new", "draw x2")
    message = await started(player, rival)
    assert (await player.game()).history.deal == (await rival.game()).history.deal
    table = await rival.say("r f")
    assert table.audience is Audience.SEALED
    assert listed(await player.press(message, "Refresh")) == [8, 7]
    won = await player.say(*WIN)
    assert all(words in won.text for words in ("First to win: Player 7", "too fast", "CODE-"))
    late = await rival.press(table, "Draw")
    assert ("The race ended with 2 of 52 home" in late.text, late.audience) == (True, Audience.PRIVATE)
    assert (await rival.say("resume canfield")).board.view.stock_count == 28
    assert listed(await rival.say((await rival.say("history")).actions[3].actions[0].command)) == [7, 8]
    assert listed(await player.say("leaderboard all")) == []


async def test_at_the_limit_most_cards_home_wins_though_the_bot_was_down(world, player, rival):
    message = await started(player, rival, world.player(9))
    await rival.say("r f")
    await player.say("draw")
    world.now += TEN_MINUTES
    assert not (await player.say(WIN[0])).ok
    result = (await world.player(9).press(message, "Open my table")).companion
    assert (listed(result), "Most cards home: Player 8" in result.text) == ([8, 7, 9], True)


async def test_history_and_stats_call_a_race_a_race_and_its_winner_its_winner(world, player, rival):
    await started(player, rival)
    await rival.say("r f")
    await player.say("draw")
    world.now += TEN_MINUTES
    await player.say("table")
    won, lost = await rival.say("history"), await player.say("history")
    assert "race · won the race: 2 of 52 home" in won.text
    assert "Game 1: Canfield, race, won the race" in labels_of(won)
    assert "won" not in lost.text + " ".join(labels_of(lost))
    for each, wins in ((rival, 1), (player, 0)):
        stats = (await each.say("stats more")).text
        assert (f"Races, counted apart: {wins} won of 1." in stats, "practice" in stats) == (True, False)


async def test_the_deal_is_secret_and_help_is_refused_until_it_ends(world, player, rival):
    message = await started(player, rival)
    for command in ("restart", "hint", "check", "coach"):
        assert not (await player.say(command)).ok, command
    seen = [await player.say("draw", "resign", "yes"), await player.say("history"), await player.press(message, "Ref")]
    assert not any("CODE-" in each.text or "Try my deal" in labels_of(each) for each in seen)
    assert "CODE-" not in await player.export()
    for command in ("again", "review", "explore 1 1", "showwin 1 1"):
        assert not (await player.say(command)).ok, command
    assert "Most cards home: Player 8" in (await rival.say("r f", "resign", "yes")).text
    assert "CODE-" in (await player.say("history")).text


async def test_two_to_eight_play_and_only_the_first_starts_it(world, address, player):
    lobby = await player.say("race")
    assert "at least 2" in (await player.say(f"racing start {lobby.topic.number}")).text
    assert "already in a race" in (await player.say("race")).text
    assert not (await world.player(9, guild=1).press(lobby, "Join")).ok
    async with open_store(address, busy_seconds=30) as store:
        worlds = (world, World(store))
        joins = await asyncio.gather(*(worlds[n % 2].player(n).press(lobby, "Join") for n in range(10, 20)))
    assert sum(each.ok for each in joins) == 7
    lobby = (await player.press(lobby, "Leave")).companion
    first, second = map(world.player, listed(lobby)[:2])
    assert "Only the first" in (await second.press(lobby, "Start")).text
    assert (await first.press(lobby, "Start")).board
    assert "too late" in (await player.press(lobby, "Join")).text


async def test_it_needs_company_and_a_sensible_limit_and_lapses_if_never_started(world, player):
    assert "needs other people" in (await world.player(1, guild=None).say("race")).text
    assert "at most 120" in (await player.say("race 121")).text
    lobby = await player.say("race")
    world.now += 15 * 60_000
    assert "called off" in (await world.player(8).press(lobby, "Join")).companion.text


async def test_it_goes_on_without_a_player_who_deletes_their_data(world, player, rival):
    message = await started(player, rival, world.player(9))
    await player.say("r f", "mydata delete", "yes")
    assert listed(await rival.press(message, "Refresh")) == [8, 9]
    await rival.say(*WIN, "mydata delete", "yes")
    assert "winner has since deleted" in (await world.player(9).press(message, "Refresh")).text


async def test_a_private_player_is_named_only_in_private(player, rival):
    await rival.say("settings tables private")
    message = await started(player, rival)
    await rival.say(*WIN)
    assert "Player 8" not in message.text + (await player.press(message, "Refresh")).text
    assert "First to win: Player 8" in (await player.say("compare 1")).text


async def test_its_message_is_kept_up_to_date_until_it_ends_or_is_refused(world, player, rival):
    sender, message = Sender(), await started(player, rival)
    posted = PostedAt(await sender.send(900, message, 0), 900)
    await world.service.live_message_posted(player.request(), message.topic, posted)

    async def after(milliseconds):
        world.now += milliseconds
        await ContestMessages(world.service.scheduler(sender)).run(20)
        return sender.edits

    await after(0)
    await rival.say("r f")
    assert [await after(wait) for wait in (4999, 1, 5000, TEN_MINUTES, TEN_MINUTES)] == [1, 2, 2, 3, 3]
    assert "Most cards home: Player 8" in sender.last.text
    await rival.say("mydata delete", "yes")
    await after(1000)
    assert "Player 8" not in sender.last.text
    sender.refusal = Refused()
    await player.say("mydata delete", "yes")
    assert [await after(TEN_MINUTES) for _ in range(2)] == [5, 5]


async def test_level_racers_tie_even_after_one_deletes_their_data(world, player, rival):
    message = await started(player, rival, third := world.player(9))
    await player.say("r f")
    await rival.say("draw")
    world.now += 1000
    await rival.say("r f")  # more time and a draw, neither of which counts
    await third.say("draw")
    world.now += TEN_MINUTES
    result = (await third.press(message, "Refresh")).text.splitlines()
    assert (result[1], [line[:3] for line in result[2:5]]) == ("🏆 A tie: Player 7, Player 8", ["`1`", "`1`", "`3`"])
    await player.say("mydata delete", "yes")
    assert "A tie: Player 8, a former player" in (await third.press(message, "Refresh")).text


async def test_the_headline_names_the_count_when_that_decided(world, player, rival):
    message = await started(player, rival)
    table = await player.say("draw x12")
    await player.say(next(offer.command for offer in table.board.moves if isinstance(offer.move.target, int)))
    await rival.say("draw")
    world.now += TEN_MINUTES
    assert "Level on cards home, and fewest moves: Player 8" in (await player.press(message, "Refresh")).text


async def test_a_move_beats_none_without_claiming_more_cards_home(world, player, rival):
    message = await started(player, rival)
    await rival.say("draw")
    world.now += TEN_MINUTES
    assert "The only one to make a move: Player 8" in (await player.press(message, "Refresh")).text


async def test_level_racers_tie_in_history_and_stats_even_after_undoing_every_move(world, player, rival):
    message = await started(player, rival)
    await player.say("draw")
    await rival.say("r f", "undo")
    world.now += TEN_MINUTES
    result = (await player.press(message, "Refresh")).text
    assert ("A tie" in result, "no move made" in result) == (True, False)
    for each in (player, rival):
        assert "tied the race" in (await each.say("history")).text
        assert "0 won and 1 tied of 1" in (await each.say("stats more")).text
