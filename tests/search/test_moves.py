"""The core's moves, against the engine's. The two work the rules out separately."""

import random

import pytest

from bot.engine.deals import shuffle
from bot.engine.moves import DRAW
from bot.engine.position import read_position
from bot.engine.table import Table
from bot.engine.variants import VARIANTS
from bot.search.cards import HIDDEN
from bot.search.limit import Limit
from bot.search.lines import line_of
from bot.search.position import position_of, seen_position
from bot.search.solver import solve_within
from tests.rigs.variegated import VARIEGATED
from tests.samples import records, wander

GAMES = VARIANTS | {VARIEGATED.id: VARIEGATED}


def following(position):
    """The position after each single move. The core has no step for a draw alone, so that is added here."""
    reached = [position.after(step) for step in position.steps() if not step.draws]
    can_draw = position.waste < len(position.talon) or (position.talon and position.turnovers != 0)
    return [*reached, position.drawn()] if can_draw else reached


@pytest.mark.parametrize("variant", VARIANTS)
def test_as_many_lines_lead_on_as_were_recorded(variant):
    recorded = [record for record in records("perft") if record["position"].split()[0] == variant]
    assert recorded
    for record in recorded:
        positions = [position_of(read_position(record["position"]))]
        for lines in record["lines"]:
            positions = [reached for position in positions for reached in following(position)]
            assert len(positions) == lines, record["position"]


def walked_tables(variant, seed):
    """Tables from the start of a game, and from random walks that leave a win, since only a win gets to the end."""
    rng, start = random.Random(seed), Table.deal(variant, shuffle(f"walk-{seed}", variant.decks))
    tables = list(wander(start, rng, 60))[::10]
    line = solve_within(start, Limit(positions=20_000)).line[: 300 * variant.decks]
    for first in range(0, len(line), stride := len(line) // 5 + 1):
        start = start.play_all(line[first : first + stride])
        tables.append(list(wander(start, rng, 4))[-1])
    return tables


def engine_steps(table, may_draw):
    """The table after each move of cards, by its line. Draws lead up to a move only if it plays from the waste."""
    reached = {(move,): table.play(move) for move in table.legal_moves() if move != DRAW}
    draws, sizes = (), {len(table.waste)}
    for _ in range(2 * len(table.waste + table.stock) // table.variant.draw + 2 if may_draw else 0):
        if not table.view().can_draw:
            break
        table, draws = table.play(DRAW), (*draws, DRAW)
        if len(table.waste) not in sizes:
            sizes.add(len(table.waste))
            played = {(*draws, move): table.play(move) for move in table.legal_moves() if move != DRAW}
            reached |= {line: after for line, after in played.items() if after.waste != table.waste}
    return reached


def in_order(position):
    """It doesn't matter which of a suit's foundations takes a card."""
    return position._replace(wanted=bytes(sorted(position.wanted)))


def shows(position, known):
    """Whether a position is the known position, but for cards that it has as HIDDEN."""
    piles = [(each.reserve, each.talon, *each.tableau, *each.face_down) for each in (position, known)]
    pairs = [pair for both in zip(*piles, strict=True) for pair in zip(*both, strict=True)]
    counts = [(each.waste, each.turnovers, in_order(each).wanted) for each in (position, known)]
    return all(card in (HIDDEN, true_card) for card, true_card in pairs) and counts[0] == counts[1]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
@pytest.mark.parametrize("variant", GAMES.values(), ids=GAMES)
def test_steps_are_the_engines_moves_with_the_draws_folded_in(variant, seed):
    for table in walked_tables(variant, seed)[:: 1 if seed else variant.decks]:
        known, expected = position_of(table), engine_steps(table, may_draw=True)
        steps = {line_of(known, [step]): step for step in known.steps()}
        assert (steps.keys(), len(steps)) == (expected.keys(), len(known.steps()))
        for line, step in steps.items():
            after = position_of(expected[line])
            assert in_order(known.after(step)) == in_order(after)
            assert step.turns_up == (after.left_to_turn_up < known.left_to_turn_up)

        seen = seen_position(table.view())
        if seen.unseen_stock:
            expected = engine_steps(table, may_draw=False) | {(DRAW,): table.play(DRAW)}
        steps = {line_of(seen, [step]): step for step in seen.steps()}
        assert steps.keys() == expected.keys()
        assert all(shows(seen.after(step), position_of(expected[line])) for line, step in steps.items())
