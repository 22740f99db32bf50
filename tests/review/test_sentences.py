"""Every card, pile and number that the coach and the review mention, against the real deal."""

import asyncio
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

from bot.coach.judge import Effort
from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.history import read_line
from bot.engine.variants import VARIANTS
from bot.notation.deals import read_deal
from bot.store.store import open_store
from tests.rigs.given_coach import frown_on_sending_home
from tests.rigs.plain import play_plainly
from tests.rigs.proofreading import advice_along, as_commands, everything_said, faults_in, review_pages
from tests.rigs.sentences import Scene, read
from tests.rigs.variegated import VARIEGATED, add_variegated
from tests.rigs.world import World
from tests.samples import table

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)

# The last move sends the waste's A♠ home on the first pass. The Q♦ is in the stock.
DEAL = read_deal("C01R-X5CJ-1H3J", None)
MOVES = read_line("move r f, move t3 f, move r f, draw x3, move w t1, move t2 t1 1, draw x2, move w f")


async def test_a_first_pass_holds_no_false_sentence(world, monkeypatch):
    frown_on_sending_home(monkeypatch, *read_cards("AS"))
    commands = as_commands(MOVES, random.Random(0))
    checked, faults = faults_in(
        await advice_along(world, DEAL, commands, 2) + await review_pages(world, DEAL, commands)
    )
    assert (faults, checked > 12) == ([], True)


async def faults_in_a_plain_game(world, variant):
    deal = Deal.from_seed(variant, "0000000003")
    commands = as_commands(play_plainly(deal.table, random.Random(0))[:120], random.Random(0))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.coach.judge.EFFORT", Effort(6, 600, 20, 60))
        patch.setattr("bot.review.proof.SEARCH_SECONDS", 0.3)
        patch.setattr("bot.features.coaching.hint.ANSWER_SECONDS", 0.3)
        checked, faults = faults_in(await everything_said(world, deal, commands, 15))
    assert checked > 20
    return faults


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
async def test_a_plain_game_holds_no_false_sentence(world, variant):
    assert await faults_in_a_plain_game(world, variant) == []


def faults_in_variegated(address):
    async def proofread():
        async with open_store(address) as store:
            return await faults_in_a_plain_game(World(store), VARIEGATED)

    return asyncio.run(proofread())


@pytest.mark.slow
def test_a_game_that_is_added_as_one_record_holds_no_false_sentence(empty_address):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), add_variegated) as fresh:
        assert fresh.submit(faults_in_variegated, empty_address).result() == []


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("You played: w A♠ → home", "You played: w A♠ → t1"),
        ("You played: w A♠ → home", "You played: a draw"),
        ("Leave A♠ where it is for now.", "Leave 4♠ where it is for now."),
        ("Kept out, it could still take K♥.", "Kept out, it could still take K♦."),
        ("Mistake at move 6: the chance fell from 90% to 82%.", "Mistake at move 11: the chance fell from 90% to 82%."),
        ("Better: 2 draws", "Better: 3 draws"),
        (
            "The reserve's 4♣ is the danger: it stopped 20 of 288 trial games this way, and 2 after the better plan.",
            "The reserve's Q♦ is the danger: it stopped 20 of 288 trial games this way, and 2 after the better plan.",
        ),
    ],
)
def test_the_checker_tells_a_true_sentence_from_a_false_one(empty_address, true, false):
    scene = Scene(DEAL.table, [[move] for move in MOVES], 10, 11, read_line("draw x2"), (0.9, 0.82))
    assert (read(true, scene), read(false, scene)) == ((1, [], []), (1, [false], []))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("9♣ takes 8♥, which turns up a card in t2.", "9♣ takes 8♥, which turns up a card in t3."),
        ("9♣ takes 8♥, which turns up a card in t2.", "Other moves can wait for the reserve."),
        (
            "Open t2 before t3: it has 3 cards face down, against 1.",
            "Open t2 before t4: it has 3 cards face down, against 0.",
        ),
        (
            "Don't send 5♣ home yet: 4♦ is still face down, and may need it.",
            "Don't send 5♣ home yet: 4♥ is still face down, and may need it.",
        ),
        (
            "The better plan: piles end in 8♥ 8♦ 5♣, 4 home, 90% to win; a card turns up in t2",
            "The better plan: piles end in 8♥ 4♦ 8♦ 5♣, 4 home, 90% to win; a card turns up in t2",
        ),
        ("Plan: t2 8♥ → t1", "Plan: t2 8♥ → t1 (last pass)"),
    ],
)
def test_the_checker_reads_klondike_too(empty_address, true, false):
    start = table("9C", "3S 4S 4D: 8H", "JS: 8D", "5C", home="4C", stock="4H", variant="klondike", seen=True)
    scene = Scene(start, [], 0, 0, read_line("move t2 t1 1"), (0.9,))
    assert (read(true, scene), read(false, scene).false) == ((1, [], []), [false])


def test_a_sentence_that_the_checker_cannot_read_is_a_fault(empty_address):
    assert read("Well played. The 7♥ is lucky.", Scene(DEAL.table, [], 0)).unread == ["The 7♥ is lucky."]
