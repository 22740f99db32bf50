import asyncio

from bot.engine.variants import CANFIELD, STRICT
from bot.play import dealer as dealing
from bot.play.dealer import Dealer
from bot.search.dealing import Grade
from tests.rigs.world import InlineRunner


async def test_a_crowd_that_wants_one_kind_holds_up_no_other(monkeypatch):
    async def one_at_a_time():
        async with worker:
            await asyncio.sleep(0)

    searched, worker, runner = [], asyncio.Lock(), InlineRunner()
    monkeypatch.setattr(dealing, "winnable_deal", lambda variant, grade: searched.append(variant))
    runner.meanwhile, dealer = one_at_a_time, Dealer(runner, None)
    await asyncio.gather(*(dealer.winnable(STRICT, Grade.GENTLE) for _ in range(80)), dealer.winnable(CANFIELD))
    assert searched.index(CANFIELD) == 1
