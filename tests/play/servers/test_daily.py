import asyncio

from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD
from bot.play.calendar import DAY_MS
from bot.play.replies import Audience
from bot.store.store import open_store
from tests.rigs.world import World, labels_of
from tests.samples import chained, first_win

TO_MIDNIGHT = DAY_MS // 2
WIN = chained(first_win("canfield")["line"])


async def test_two_processes_asked_at_once_deal_the_same_daily(world, address):
    async with open_store(address) as store:
        worlds = [world, World(store)]
        for each in worlds:
            each.dealer.stack(Deal.random(CANFIELD))
        players = [each.player(number) for number, each in enumerate(worlds, 1)]
        await asyncio.gather(*(player.say("daily") for player in players))
        first, second = [(await player.game()).history.deal for player in players]
    assert first == second


async def test_each_day_and_variant_has_its_own_deal(world, player):
    deals = [Deal.random(CANFIELD) for _ in range(2)]
    for deal in deals:
        world.dealer.stack(deal)
        await player.say("daily")
        assert (await player.game()).history.deal == deal
        world.now += DAY_MS
    assert (await player.say("daily quadruple")).board.view.stock_count == 160
    assert not (await player.say("daily strict")).ok


async def test_the_daily_sits_beside_other_games(player):
    await player.say("new", "draw", "daily", "draw x2")
    assert (await player.say("resume canfield")).board.view.stock_count == 31
    assert (await player.say("resume daily")).board.view.stock_count == 28
    assert (await player.say("new", "yes", "daily")).board.view.stock_count == 28


async def test_nothing_gives_the_daily_away_until_midnight(world, player):
    shows_cards = ["daily", "draw", "table", "resume", "hint", "undo", "r f", "restart", "yes", "draw", "resign", "yes"]
    for command in [*shows_cards, "show 1", "replay 1", "review 1", "again 1"]:
        reply = await player.say(command)
        assert reply.asks or reply.audience is Audience.SEALED, command
        assert "CODE-" not in reply.text
        assert "Try my deal" not in labels_of(reply)
    assert (await player.say("t1 t2")).audience is Audience.PRIVATE
    await player.say("resign", "yes")
    assert "CODE-" not in (await player.say("history")).text
    export = (await player.say("mydata export")).attachment.data.decode()
    assert not any(secret in export for secret in ("CODE-", "6S 9S", "move r f"))
    assert not (await world.player(8).say(f"try 7 1 {(await player.say('show 1')).anchor.version}")).ok

    world.now += TO_MIDNIGHT
    reply = await player.say("show 1")
    assert reply.audience is Audience.PUBLIC
    assert "CODE-" in reply.text


async def test_there_is_one_ranked_attempt(player):
    await player.lose(start="daily")
    assert "You have played today's deal" in (await player.say("daily")).text
    await player.say("again", *WIN)
    assert "Played 1 · won 0" in (await player.say("stats")).text


async def test_a_game_begun_before_midnight_counts_for_that_day(world, player):
    world.now += TO_MIDNIGHT - 1
    await player.say("daily", WIN[0])
    world.now += 2
    assert (await player.say("table")).audience is Audience.SEALED
    assert "Daily 70" in (await player.say(*WIN[1:])).board.heading
    assert "Nobody here" in (await player.say("leaderboard today")).text
    assert "Daily streak: 2 days" in (await player.win(start="daily")).text


async def test_a_streak_survives_until_a_whole_day_is_missed(world, player):
    for _ in range(3):
        await player.win(start="daily")
        world.now += DAY_MS
    assert "Daily streak 3, best 3 · last 7 days ⬛⬛⬛🟩🟩🟩⬛" in (await player.say("stats")).text
    world.now += DAY_MS
    await player.lose(start="daily")
    assert "Daily streak 0, best 3 · last 7 days ⬛⬛🟩🟩🟩⬛🟥" in (await player.say("stats")).text


async def test_share_posts_a_summary_with_no_card_in_it(world, player):
    shared = await player.press(await player.win(start="daily"), "Share")
    assert shared.audience is Audience.PUBLIC
    assert shared.text.splitlines() == [
        "🃏 **Daily 70, Canfield** · Player 7",
        f"🏆 Won unaided · {len(first_win('canfield')['line'])} moves · 0:00",
        "🟩" * 10 + " 52 of 52 home",
        "🔥 Daily streak: 1 day",
    ]
    assert (await world.player(8).press(shared, "Play today's deal")).audience is Audience.SEALED
