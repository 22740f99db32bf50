import asyncio
from datetime import date

import pytest

from bot.chat.markup import words
from bot.days import DAY_MS, HOUR_MS, start_of
from bot.features.daily.jobs import DailyPosts
from bot.play.scheduler import Gone, Refused, Undelivered
from bot.store.store import open_store
from tests.rigs.records import add_games, finished_daily
from tests.rigs.sender import Sender
from tests.rigs.world import GUILD, World, listed


@pytest.fixture
async def post(world, player):
    """A server whose post is due, and a way to let time pass in a process that has just started."""
    await player.say("configure post 900", manager=True)
    sender = Sender()

    async def after(milliseconds=0):
        world.now += milliseconds
        await DailyPosts(world.service.scheduler(sender)).run(20)
        return len(sender.messages)

    sender.after = after
    return sender


async def test_it_comes_once_a_day_at_its_hour_and_missed_days_are_not_made_up(player, post):
    await player.say("configure hour 18", manager=True)
    assert [await post.after(wait) for wait in (6 * HOUR_MS - 1, 1, HOUR_MS)] == [0, 1, 1]
    await player.say("configure hour 20", "configure post 901", manager=True)
    assert await post.after(2 * HOUR_MS) == 1
    assert await post.after(3 * DAY_MS - 2 * HOUR_MS) == 1  # down until 19:00, three days later
    assert await post.after(HOUR_MS) == 2
    assert (post.messages[1][0], "Daily 73" in post.last.text) == (901, True)
    await player.say("configure post", manager=True)
    assert await post.after(DAY_MS) == 2


async def test_two_processes_send_each_servers_post_once_and_a_few_at_a_time(world, address):
    sender = Sender()
    for guild in range(1, 13):
        await world.store.servers.change(guild, post_channel=guild, post_due=0)
    async with open_store(address, busy_seconds=30) as store:
        both = [DailyPosts(each.service.scheduler(sender)) for each in (world, World(store))]
        for sent in (8, 12, 12):
            await asyncio.gather(*(each.run(4) for each in both))
            assert len(sender.messages) == sent
    assert sorted(channel for channel, _ in sender.messages) == list(range(1, 13))


async def test_a_post_that_arrived_unacknowledged_is_adopted_and_one_that_did_not_is_sent(player, post):
    post.refusal = Undelivered()
    assert await post.after() == 0
    post.refusal, post.loss = None, Undelivered()
    assert await post.after(60_000) == 1
    assert await post.after(HOUR_MS) == 1
    await player.win(start="daily")
    await post.after(60_000)
    assert "Played today: 1 · Won: 1" in post.last.text


@pytest.mark.parametrize(("refusal", "attempts"), [(Gone(), 1), (Refused(), 3)])
async def test_a_channel_that_is_gone_or_refuses_is_given_up_on(player, post, refusal, attempts):
    post.refusal = refusal
    for _ in range(10):
        await post.after(DAY_MS // 2)
    assert post.attempts == attempts
    assert "has stopped" in (await player.say("setup", manager=True)).text
    post.refusal = None
    await player.say("configure hour 0", manager=True)
    assert await post.after() == 1


async def test_the_count_is_edited_at_most_once_a_minute_and_only_when_it_changed(world, player, post):
    await post.after()
    await player.say("daily", "draw")
    await post.after(59_999)
    assert post.edits == 0
    await post.after(1)
    assert "Played today: 1 · Won: 0" in post.last.text
    await world.player(8).win(start="daily")
    await world.player(9, guild=GUILD + 1).win(start="daily")
    for wait in (59_999, 1, 60_000):
        await post.after(wait)
    assert (post.edits, "Played today: 2 · Won: 1" in post.last.text) == (2, True)
    assert not any(secret in post.last.text for secret in ("CODE-", "Player 8"))


async def test_mondays_post_has_sundays_podium_the_streak_and_the_champion(world, player, post):
    friday, saturday, sunday = (date(2026, 3, day) for day in (13, 14, 15))
    rows = [finished_daily(each, sunday, card_moves=70 + each) for each in (1, 2, 3, 4)]
    rows += [finished_daily(4, saturday), finished_daily(3, friday, status="resigned", home=9)]
    await add_games(world.store, rows, GUILD)
    await player.say("configure language de", manager=True)
    await post.after(5 * DAY_MS)
    assert listed(post.last) == [1, 2, 3, 4, 3, 1]
    assert "Server streak: 2 days" in post.last.text
    assert "Champion of the week: Player 4" in post.last.text
    assert "<t:1773705600:t>" in words(post.last.text, "en")  # Tuesday 17 March, 00:00 UTC
    assert post.last.locale == "de"
    assert listed(await player.press(post.last, "Weekly league")) == [4, 3, 1, 2]


@pytest.mark.parametrize(
    ("asker", "commands"),
    [(7, ["configure strike 1"]), (1, ["mydata delete", "yes"]), (1, ["settings leaderboards off"])],
)
async def test_the_post_loses_a_name_though_nobody_plays(world, post, asker, commands):
    await add_games(
        world.store, [finished_daily(each, date(2026, 3, 10), card_moves=70 + each) for each in (1, 2)], GUILD
    )
    await post.after()
    assert listed(post.last) == [1, 2, 1, 2]
    await world.player(asker).say(*commands, manager=True)
    for _ in range(2):
        await post.after(60_000)
    assert (listed(post.last), post.edits) == ([2, 2], 1)


@pytest.mark.parametrize(
    ("zone", "hour", "first", "utc_hours"),
    [
        ("berlin", 9, date(2026, 3, 28), [8, 7, 7]),
        ("Europe/Berlin", 9, date(2026, 10, 24), [7, 8, 8]),
        ("New York", 19, date(2026, 10, 31), [23, 23, 0]),
        ("Pacific/Auckland", 8, date(2026, 4, 3), [19, 20, 20]),
    ],
)
@pytest.mark.slow
async def test_the_hour_follows_a_zones_clocks_and_each_daily_has_one_post(
    world, player, post, zone, hour, first, utc_hours
):
    world.now, sent = start_of(first), []
    assert (await player.say(f"configure hour {hour}", f"setup timezone: {zone}", manager=True)).ok
    while (due := (await world.store.servers.load(GUILD)).post_due) < start_of(first) + 3 * DAY_MS:
        assert await post.after(due - world.now) == len(sent) + 1
        sent.append(divmod((due - start_of(first)) // HOUR_MS, 24))
    assert sent == list(enumerate(utc_hours))


async def test_a_closed_week_takes_no_newcomers(world, player, post):
    world.now += 4 * DAY_MS  # a Sunday
    await player.lose(start="daily")
    await world.player(8, guild=None).win(start="daily")
    await post.after(DAY_MS)
    newcomer = world.player(8)
    await newcomer.say("daily", "draw")
    await post.after(60_000)
    assert all(words in post.last.text for words in ("Played today: 1", "streak: 0", "week: Player 7"))
    assert listed(post.last) == [7, 7]
    for period in ("today", "league", "week"):
        assert "had closed before" in (await newcomer.say(f"leaderboard {period} daily 74")).text
    assert listed(await player.say("leaderboard all")) == [8]


@pytest.mark.parametrize(
    ("hour", "minutes_past_noon", "posts_today"),
    [("auto", 0, 1), ("auto", 1, 0), ("auto", 710, 0), ("18", 300, 1), ("18", 390, 1), ("18", 600, 0)],
)
async def test_a_channel_chosen_late_in_the_day_waits_for_the_next_deal(
    world, player, hour, minutes_past_noon, posts_today
):
    world.now, sender = world.now + minutes_past_noon * 60_000, Sender()
    reply = await player.say(f"configure hour {hour}", "configure post 900", manager=True)
    assert ("Today's is on its way" in reply.text) != ("The next post comes at" in reply.text)
    for _ in range(2):
        world.now = max(world.now, (await world.store.servers.load(GUILD)).post_due)
        await DailyPosts(world.service.scheduler(sender)).run(20)
    titles = [screen.text.partition(",")[0] for _, screen in sender.messages]
    assert titles == [f"🃏 **Daily {71 - posts_today + later}" for later in (0, 1)]


@pytest.mark.parametrize(("hours_down", "sent"), [(11, 1), (11.5, 0)])
async def test_a_bot_that_comes_back_in_a_deals_last_hour_does_not_post_it(post, hours_down, sent):
    assert await post.after(int(hours_down * HOUR_MS)) == sent
    assert (await post.after(HOUR_MS), "Daily 71" in post.last.text) == (sent + 1, True)
