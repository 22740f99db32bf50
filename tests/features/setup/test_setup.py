import pytest

from bot.days import DAY_MS, day_of
from bot.play.screens import Audience
from bot.store.servers.settings import NOT_SET_UP
from tests.rigs.records import add_games, finished_daily, finished_game
from tests.rigs.world import GUILD, Listener, action_in, labels_of, listed


@pytest.mark.parametrize("place", [{}, {"manager": True, "has_bot": False}])
async def test_only_a_manager_of_a_server_with_the_bot_changes_anything(world, player, place):
    await add_games(world.store, [finished_game(1, 1)], GUILD)
    for command in ("setup", "configure play 1", "configure post 1", "configure language de", "configure strike 1"):
        assert not (await player.say(command, **place)).ok
    assert await world.store.servers.guilds() == []


async def test_bad_values_and_other_servers_channels_change_nothing(world, player):
    elsewhere = Listener()
    elsewhere.missing_in = lambda channel, for_post=False: None
    for values in ("hour 24", "hour", "post x", "post 5", "play 5", f"play {'9' * 30}", "strike", "strike 5 5"):
        reply = await player.say(f"configure {values}", manager=True, caller=elsewhere)
        assert "nothing has changed" in reply.text.lower() or "never played" in reply.text
    assert await world.store.servers.load(GUILD) == NOT_SET_UP


async def test_outside_the_chosen_channels_every_reply_is_private(player):
    await player.win(start="daily")
    await player.say("configure play 900 901", manager=True)
    for command in ("new", "draw", "stats", "history", "leaderboard", "replay 1", "rules", "share 1", "race"):
        early = Listener()
        reply = await player.say(command, channel=5, caller=early)
        assert {reply.audience, *early.audiences} <= {Audience.PRIVATE, Audience.SEALED}, command
    assert "#900, #901" in reply.text
    assert (await player.say("table", channel=901)).audience is Audience.PUBLIC
    assert (await player.say("table", channel=5, parent_channel=900)).audience is Audience.PUBLIC
    await player.say("configure play", manager=True)
    assert (await player.say("table", channel=5)).audience is Audience.PUBLIC


async def test_a_result_or_a_member_is_struck_from_one_server_and_put_back(world, player):
    rows = [finished_game(1, 1, moves=60), finished_game(1, 2, moves=120), finished_game(2, 1)]
    await add_games(world.store, rows, GUILD)
    await add_games(world.store, [finished_game(1, 3, moves=200)], GUILD + 1)
    screen = await player.say("configure member 1", manager=True)
    for command, board in (
        (screen.actions[0].actions[0].command, [2, 1]),
        (action_in(screen, "Strike this member").command, [2]),
    ):
        await player.say(command, manager=True)
        assert listed(await player.say("leaderboard all")) == board
    assert "struck you" in (await world.player(1).say("leaderboard all")).text
    assert "won in 60 card moves" in (await world.player(1, GUILD + 1).say("leaderboard all")).text
    screen = await player.say("configure member 1", manager=True)
    await player.say(action_in(screen, "Put this").command, screen.actions[1].actions[0].command, manager=True)
    assert listed(await player.say("leaderboard all")) == [1, 2]


async def test_what_all_read_is_in_the_servers_language_and_the_rest_in_the_players(player):
    here = {"channel": 5, "locale": "fr", "manager": True, "server_locale": "es-419"}
    for choice, expected in (("pt-BR", "pt-BR"), ("auto", "es")):
        await player.say(f"configure language {choice}", **here)
        board = await player.say("leaderboard", **here)
        assert (board.locale, board.companion.locale, (await player.say("board", **here)).locale) == (
            expected,
            "fr",
            "fr",
        )
    assert (await player.say("race", **here)).locale == "es"


async def test_a_strike_outlasts_deleting_ones_data_and_can_still_be_lifted(world, player):
    cheat = world.player(8)
    await cheat.win()
    await player.say("configure strike 8", manager=True)
    for _ in range(2):
        assert "strike stays" in (await cheat.say("mydata delete", "yes")).text
        assert "struck you" in (await cheat.say("leaderboard all")).text
        await cheat.win()
        assert listed(await player.say("leaderboard all")) == []
    await cheat.say("mydata delete", "yes")
    await player.press(await player.say("configure member 8", manager=True), "Put this member back", manager=True)
    await cheat.win()
    assert listed(await player.say("leaderboard all")) == [8]


@pytest.mark.parametrize(("period", "streak"), [("today", 0), ("league", 1), ("week", 1)])
async def test_a_manager_strikes_a_former_players_row_from_its_board_and_puts_it_back(world, player, period, streak):
    day, board = day_of(world.now), f"board {period} daily 70"
    lost = finished_daily(2, day, status="resigned", home=9)
    await add_games(world.store, [finished_daily(1, day), lost, finished_game(2, 1, ended_at=world.now)], GUILD)
    world.now += 7 * DAY_MS
    await world.player(1).say("mydata delete", "yes")
    assert not [each for each in labels_of(await player.say(board)) if "Strike" in each]
    before = await player.say(board, manager=True)
    strike = action_in(before, "Strike").command
    assert not (await player.say(strike)).ok
    assert not (await world.player(7, GUILD + 1).say(strike, manager=True)).ok
    after = await player.say(strike, manager=True)
    assert ("a former player" in after.text, after.text.splitlines()[1][:4], listed(after)) == (False, "` 1`", [2])
    assert len(await world.store.posts.days_won(GUILD, day)) == streak
    assert (await player.press(after, "Put back", manager=True)).text == before.text


async def test_someone_whose_result_is_struck_is_told_on_each_board_that_it_changes(world, player):
    for _ in range(2):
        world.now += DAY_MS
        await player.win(start="daily")
    await world.player(8).say("configure strike 7 1", manager=True)
    for board in ("today daily 71", "league", "week", "all", "today", "all quadruple"):
        told = "A moderator has struck" in (await player.say(f"leaderboard {board}", channel=5)).companion.text
        assert told == (board not in ("today", "all quadruple")), board


async def test_an_unknown_time_zone_changes_nothing_and_a_near_miss_is_offered(world, player):
    refusal = await player.say("setup Europe/Berln", manager=True)
    assert (refusal.ok, await world.store.servers.load(GUILD)) == (False, NOT_SET_UP)
    assert "`Europe/Berlin`" in (await player.press(refusal, "Europe/Berlin", manager=True)).text
    assert not (await player.say("setup ../../etc/passwd", manager=True)).ok


@pytest.mark.parametrize(
    ("typed", "zone", "deal_changes"),
    [
        ("Berlin", "Europe/Berlin", "01:00"),
        ("CET", "Europe/Berlin", "01:00"),
        ("est", "America/New_York", "20:00"),  # summer time began there on 8 March
        ("PST", "America/Los_Angeles", "17:00"),
        ("Kolkata", "Asia/Kolkata", "05:30"),
    ],
)
async def test_in_any_zone_the_post_comes_by_default_as_its_deal_opens(world, player, typed, zone, deal_changes):
    screen = await player.say("configure post 5", f"setup {typed}", manager=True)
    assert f"changes at {deal_changes} in the time zone `{zone}`" in screen.text
    assert "⚠️" not in screen.text
    assert (await world.store.servers.load(GUILD)).post_due == world.now - DAY_MS // 2


async def test_an_hour_late_in_the_deals_day_is_warned_of_and_can_be_given_up(player):
    late = await player.say("configure post 5", "setup Berlin", "configure hour 0", manager=True)
    assert "has only 1 h left" in late.text
    assert "⚠️" not in (await player.press(late, "When the deal changes", manager=True)).text
