import asyncio

import pytest

from bot.days import day_of
from bot.engine.deals import Deal
from bot.engine.variants import QUADRUPLE
from tests.rigs.records import line_of_count
from tests.rigs.scripts import first_button
from tests.rigs.world import labels_of
from tests.samples import chained, deal_of, dealt, first_win


def count_on(screen):
    return screen.details["score"]["count"]


async def test_draws_are_free_with_one_deck_even_if_undone(player):
    screen = await player.say("new", "r f", "draw x12", "undo")
    assert (screen.details["score"], screen.board.heading) == ({"count": 1, "par": None}, "Canfield · 1 card move")
    assert "stay" not in screen.text


async def test_a_look_at_the_stock_stays_counted_whatever_is_played_next(world, player):
    undone = await player.say("new quadruple", "draw x60", "undo")
    assert (count_on(undone), "54 draws of the first pass stay" in undone.text) == (54, True)
    assert count_on(await player.say("redo")) == 60
    assert count_on(await player.say("undo", "draw")) == 55
    world.restart()
    assert count_on(await player.say("undo")) == 55
    assert count_on(await player.say("draw x54")) == 109
    assert count_on(await player.say("draw x9", "undo")) == 109
    assert "109 moves" in (await player.say("resign", "yes")).text
    assert "109 moves" in (await player.say("history")).text


async def test_a_dailys_table_and_ending_show_the_count_against_par(world, player):
    line = first_win("quadruple")["line"]
    deal = Deal(QUADRUPLE, deal_of(first_win("quadruple")).deck, "CODE-0000-0000")
    await world.store.dailies.propose(deal, day_of(world.now), line_of_count(len(line) + 3))
    assert f"Par is {len(line) + 3:,} moves, draws included." in (await player.say("daily quadruple")).text
    screen = await player.say(*line[:2])
    assert screen.board.heading.endswith(f"· 2 moves · par {len(line) + 3:,}")
    assert screen.details["score"] == {"count": 2, "par": len(line) + 3}
    assert "3 under par" in (await player.say(*chained(line[2:]))).text


@pytest.mark.slow
async def test_a_review_shows_where_the_count_was_lost(player):
    line = [str(move) for move in await asyncio.to_thread(first_button, dealt(first_win("quadruple")))]
    overview = await player.say("new quadruple", *chained(line), "review")
    assert (overview.text.count("**Detour**"), overview.figure.content.title) == (3, "What detours cost you")
    assert overview.figure.content.chances[-1][1] < 0.7
    page = await player.press(overview, "Next")
    assert "Shorter: " in page.text
    point = overview.details["review"]["points"][0]
    await player.press(page, "Try from here")
    assert count_on(await player.say(*chained(point["better"]))) < point["last"] - point["move"]


async def test_a_quadruple_daily_says_what_finish_would_cost(player):
    screen, steps = await player.say("daily quadruple"), iter(chained(first_win("quadruple")["line"], 40))
    while "Finish" not in labels_of(screen):
        assert "/finish" not in screen.text
        screen = await player.say(next(steps))
    assert f"would win in {count_on(await player.press(screen, 'Finish'))} moves" in screen.text
