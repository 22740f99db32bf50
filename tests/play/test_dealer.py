import asyncio

from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD, STRICT
from bot.play import dealer as dealing
from bot.play.dealer import Dealer
from tests.rigs.world import InlineRunner


async def test_deals_are_kept_ready_and_each_is_dealt_once(monkeypatch):
    monkeypatch.setattr(dealing, "winnable_deal", lambda variant, grade: Deal.random(variant))
    runner = InlineRunner()
    dealer = Dealer(runner, kept_ready=2)
    dealer.restock([CANFIELD])
    await asyncio.sleep(0)
    assert runner.jobs == 2
    deals = [await dealer.winnable(CANFIELD) for _ in range(2)]
    assert runner.jobs == 2
    deals += [await dealer.winnable(CANFIELD), await dealer.winnable(STRICT)]
    await asyncio.sleep(0)
    assert len(set(deals)) == 4
    assert runner.jobs == 8
    await dealer.close()
