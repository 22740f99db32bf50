"""A challenge between two friends, from its one ping to its one result."""

import asyncio
import json

import pytest

from bot.days import DAY_MS
from bot.engine.variants import VARIANTS
from bot.play.scheduler import Refused, Undelivered
from bot.play.screens import Audience, PostedAt
from bot.store.store import open_store
from tests.rigs.friends import CHANNEL, Friend, friends_in, run_jobs
from tests.rigs.sender import Sender
from tests.rigs.world import World, labels_of
from tests.samples import chained, first_win

LINE = first_win("canfield")["line"]


@pytest.fixture
def friends(world):
    return friends_in(world)


@pytest.fixture
def sender():
    return Sender()


@pytest.fixture
async def invitation(world, friends, sender):
    """Ann's challenge to Bob, which is the sender's first message."""
    screen = await friends[0].say("race opponent:<@8>")
    sender.messages.append((CHANNEL, screen))
    await world.service.live_message_posted(friends[0].request(), screen.topic, PostedAt(1, CHANNEL))
    return screen


async def give_up(player, invitation, moves="draw"):
    await player.press(invitation, "Play")
    return await player.say(moves, "resign", "yes")


@pytest.mark.parametrize("typed", ["race <@8>", "race opponent 8", "Race opponent:<@!8> double", "challenge <@8>"])
async def test_it_pings_the_opponent_alone(friends, typed):
    screen = await friends[0].say(typed)
    assert (screen.pings, screen.audience, labels_of(screen)) == (8, Audience.PUBLIC, ["Play", "Decline"])


async def test_no_ping_is_anonymous(friends):
    assert "Ann challenges" in (await friends[0].say("settings tables:private", "race <@8>")).text


async def test_the_lower_count_wins_though_it_comes_later_and_the_result_is_posted_once(
    world, friends, invitation, sender
):
    ann, bob, cy = friends
    await ann.press(invitation, "Play")
    # Her last card goes home, comes back and goes home again, after the last but one.
    await ann.say(*chained(LINE[:-1]))
    back = next(it for it in (await ann.say("table")).board.moves if it.move.source == "f")
    await ann.say(back.command, f"t{back.move.target + 1} f")
    assert "when your opponent has finished" in (await ann.say(LINE[-1])).text
    await run_jobs(world, sender, after_ms=DAY_MS - 60_000)
    assert "Finished · Ann" in sender.last.text
    world.restart()
    assert (await bob.press(invitation, "Play")).audience is Audience.SEALED
    ending = await bob.say(*chained(LINE))
    for _ in range(3):
        await run_jobs(world, sender, after_ms=60_000)
    (_, old), (_, result) = sender.messages
    for screen in (ending, result):
        assert all(words in screen.text for words in ("fewest moves: Bob", "Head to head: Ann **0**, Bob **1**"))
    assert (result.pings, "Bob" in old.text, labels_of(old)) == (None, False, [])
    assert "won the challenge" in (await bob.say("history")).text
    assert not (await cy.press(result, "Rematch")).ok

    rematch = await bob.press(result, "Rematch")
    assert rematch.pings == ann.id
    already = await ann.press(result, "Rematch")
    assert not already.ok
    await give_up(ann, already)
    assert "Bob **1**, Ann **0**. Tied: 1." in (await give_up(bob, rematch)).text


@pytest.mark.parametrize("variant", VARIANTS)
async def test_both_get_the_same_cards_of_any_game(friends, variant):
    ann, bob, _ = friends
    invitation = await ann.say(f"race {variant} <@8>")
    first, second = [await each.press(invitation, "Play") for each in (ann, bob)]
    assert (first.board.view, first.board.view.variant.id) == (second.board.view, variant)


async def test_nothing_of_the_deal_or_the_other_game_shows_until_it_ends(world, friends, invitation, sender):
    ann, bob, cy = friends
    await ann.press(invitation, "Play")
    assert (await ann.say("draw", "undo")).ok
    await ann.say("r f")
    deck = " ".join(card.code for card in (await ann.game()).history.deal.deck)
    for command in ("undo", "coach", "hint", "restart", f"new {deck}"):
        assert not (await ann.say(command)).ok, command
    await ann.say("resign", "yes")
    await give_up(cy, await cy.say("race <@7>"))
    await run_jobs(world, sender)
    table = await bob.press(invitation, "Play")
    assert await world.service.side_panel(bob.request(), table.game_version.game) is None
    seen = [sender.last, table, table.companion, await ann.say("compare 1")]
    assert not any("2 of 52" in each.text or "CODE-" in each.text for each in seen)
    assert "CODE-" not in await ann.export() + await bob.export()
    assert not (await cy.press(invitation, "Play")).ok


async def test_it_can_be_declined_until_the_opponent_starts(world, friends, invitation, sender):
    ann, bob, cy = friends
    await ann.press(invitation, "Play")
    assert [(await each.press(invitation, "Decline")).ok for each in (ann, cy)] == [False, False]
    declined = await bob.press(invitation, "Decline")
    await run_jobs(world, sender)
    assert (len(sender.messages), "was declined" in sender.last.text) == (1, True)
    assert "was declined" in (await ann.say("draw")).text
    assert "again from" in (await ann.say("race <@8>")).text
    back = await bob.say("race <@7>")
    await ann.press(back, "Play")
    assert "too late" in (await ann.press(back, "Decline")).text
    await bob.press(declined, "Turn challenges off")
    assert "turned challenges off" in (await cy.say("race <@8>")).text


async def test_it_can_be_withdrawn_but_not_sent_again_that_day(world, friends, invitation):
    ann, bob, _ = friends
    assert "withdrawn" in (await ann.press(await ann.press(invitation, "Decline"), "Withdraw")).companion.text
    assert [(await bob.press(invitation, "Play")).ok, (await ann.say("race <@8>")).ok] == [False, False]
    world.now += DAY_MS
    assert (await ann.say("race <@8>")).ok


async def test_it_lapses_quietly_if_the_opponent_never_plays(world, friends, invitation, sender):
    ann = friends[0]
    await give_up(ann, invitation)
    await run_jobs(world, sender, after_ms=DAY_MS)
    assert (len(sender.messages), "has lapsed" in sender.last.text) == (1, True)
    assert "won" not in (await ann.say("history")).text
    assert "Races" not in (await ann.say("stats more")).text


async def test_a_challenger_who_never_plays_loses(world, friends, invitation, sender):
    await friends[1].press(invitation, "Play")
    await friends[1].say("draw")
    await run_jobs(world, sender, after_ms=DAY_MS)
    assert "Ann **0**, Bob **1**" in sender.last.text


async def test_the_limits_hold_for_two_processes_at_once(world, address, friends):
    ann = friends[0]
    for line, why in (("race <@7>", "yourself"), ("race <@8> 5", "a day"), (f"race <@{'9' * 19}>", "isn't in")):
        assert why in (await ann.say(line)).text
    assert "A bot" in (await ann.say("race <@99>", bots={99})).text
    async with open_store(address, busy_seconds=30) as store:
        worlds = (world, World(store))
        sent = await asyncio.gather(*(Friend(worlds[n % 2], 7, "Ann").say(f"race <@{n}>") for n in range(20, 26)))
        got = await asyncio.gather(*(Friend(worlds[n % 2], n, "Fan").say("race <@9>") for n in range(30, 38)))
        both = await asyncio.gather(*(Friend(worlds[n], 40 + n, "Twin").say(f"race <@{41 - n}>") for n in (0, 1)))
    assert [sum(each.ok for each in answers) for answers in (sent, got, both)] == [3, 5, 1]


@pytest.mark.parametrize("trouble", ["lost answer", "refused"])
async def test_the_result_is_told_once_whatever_becomes_of_its_post(world, friends, invitation, sender, trouble):
    for each in friends[:2]:
        await give_up(each, invitation)
    if trouble == "refused":

        async def refuse(*_):
            raise Refused

        sender.send = refuse
    sender.loss = Undelivered()
    for _ in range(3):
        await run_jobs(world, sender, after_ms=60_000)
    assert sum("Head to head" in screen.text for _, screen in sender.messages) == 1


async def test_export_and_deletion(world, friends, invitation, sender):
    ann, bob, _ = friends
    assert [seat["seat"] for seat in json.loads(await bob.export())["racers"]] == [2]
    await give_up(ann, invitation, "r f")
    result = await give_up(bob, invitation)
    await run_jobs(world, sender)
    await ann.say("mydata delete", "yes")
    await run_jobs(world, sender, after_ms=1000)
    assert not any("Ann" in screen.text for _, screen in sender.messages)
    assert "deleted their data" in (await bob.press(result, "Rematch")).text


async def test_it_lapses_if_a_player_deletes_their_data_first(world, friends, invitation, sender):
    await friends[0].say("mydata delete", "yes")
    await run_jobs(world, sender, after_ms=1000)
    assert ("has lapsed" in sender.last.text, "Ann" in sender.last.text) == (True, False)
