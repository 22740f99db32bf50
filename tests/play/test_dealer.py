import asyncio

from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD, STRICT
from bot.play import dealer as dealing
from bot.play.dealer import Dealer
from bot.search.dealing import Grade
from tests.rigs.world import InlineRunner


async def test_deals_are_kept_ready_and_each_is_dealt_once(monkeypatch):
    monkeypatch.setattr(dealing, "winnable_deal", lambda variant, grade: Deal.random(variant))
    runner = InlineRunner()
    dealer = Dealer(runner, kept_ready=2)
    dealer.restock({(CANFIELD, None): 2})
    await asyncio.sleep(0)
    assert runner.jobs == 2
    deals = [await dealer.winnable(CANFIELD) for _ in range(2)]
    assert runner.jobs == 2
    deals += [await dealer.winnable(CANFIELD), await dealer.winnable(STRICT)]
    await asyncio.sleep(0)
    assert len(set(deals)) == 4
    assert runner.jobs == 8
    await dealer.close()


async def test_a_crowd_that_wants_one_kind_holds_up_no_other(monkeypatch):
    async def one_at_a_time():
        async with worker:
            await asyncio.sleep(0)

    searched, worker, runner = [], asyncio.Lock(), InlineRunner()
    monkeypatch.setattr(dealing, "winnable_deal", lambda variant, grade: searched.append(variant))
    runner.meanwhile, dealer = one_at_a_time, Dealer(runner)
    await asyncio.gather(*(dealer.winnable(STRICT, Grade.GENTLE) for _ in range(80)), dealer.winnable(CANFIELD))
    assert searched.index(CANFIELD) == 1
