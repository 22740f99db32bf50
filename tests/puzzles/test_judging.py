import random
import re
from dataclasses import replace

import pytest

from bot.engine.cards import ONE_DECK
from bot.engine.history import read_line
from bot.engine.moves import DRAW
from bot.puzzles.explanations import why_missed
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import Goal, card_moves, read_puzzle
from bot.puzzles.supply import shipped
from bot.search.habits import plain_steps
from bot.search.lines import line_of
from bot.search.position import position_of
from tests.rigs.puzzle_proof import FLOODS, goal_of, is_lost, is_met_within, reachable, state_of

SAMPLE = [puzzle for entry in shipped()[::-90] if (puzzle := read_puzzle(entry.text)).length <= 5]

# 8♦ goes on 9♠, which brings 10♣ within reach for J♦, and then t2 can move onto it.
THREES = read_puzzle(
    "1480|reserve|threes space|canfield 3 4C3D 2D4SQCJH8HQDQSTS7CAS4DKH JD/9H8S/9S/KS "
    "AC6HTHKD5H8DQH9CTD2C5D5S6S7D8CTC7S3SJS6D7HAH4H3H6C9D2H5CADJC2SKC - seen|"
    "draw x2, move w t3, draw x14, move w t1, move t2 t1 2"
)


def test_a_solution_is_open_until_its_last_move():
    for puzzle in SAMPLE:
        for made, move in enumerate(puzzle.line):
            state = State.SOLVED if made + 1 == len(puzzle.line) else State.OPEN
            assert judge(puzzle, puzzle.line[:made], [move]) == (state, 1)


@pytest.mark.slow
def test_random_play_misses_at_the_very_move_where_the_proof_says():
    rng, states = random.Random(0), set()
    for puzzle in [puzzle for puzzle in SAMPLE if puzzle.limit and puzzle.table.variant.decks == 1] * 2:
        line, state = list(puzzle.line[: rng.randrange(len(puzzle.line))]), State.OPEN
        table = puzzle.table.play_all(line)
        while state is State.OPEN:
            move = rng.choice([DRAW] * 2 * table.view().can_draw + [rng.choice(table.legal_moves())])
            state = judge(puzzle, line, [move]).state
            table, line = table.play(move), [*line, move]
            if goal_of(puzzle)(state_of(table)):
                assert state is State.SOLVED
            else:
                can = is_met_within(goal_of(puzzle), state_of(table), puzzle.length - card_moves(line))
                assert state is (State.OPEN if can else State.MISSED)
        states.add((state, move == DRAW))
    assert states == {(State.SOLVED, False), (State.MISSED, False), (State.MISSED, True)}


def test_the_tempting_move_misses_a_win():
    wins = [puzzle for puzzle in SAMPLE if puzzle.goal is Goal.WIN]
    assert wins
    for puzzle in wins:
        table = puzzle.table
        line = line_of(position_of(table), plain_steps(position_of(table))[:1])
        assert is_lost(state_of(table.play_all(line)), FLOODS[-1])
        assert judge(puzzle, (), line) == (State.MISSED, len(line))
        lost = table.play_all(line)
        named = re.search(r"Now no line wins: (.+) can never go home", why_missed(puzzle, line))[1]
        (card,) = (card for card in ONE_DECK if str(card) == named)
        most_home = max(state.homes[card.suit][0] for state in reachable(state_of(lost)))
        assert most_home == (card.rank - table.base) % 13


def test_every_other_card_misses_an_only_move():
    for puzzle in [read_puzzle(entry.text) for entry in shipped() if Goal.ONLY_MOVE in entry.tags][::10]:
        position, states = position_of(puzzle.table), []
        for step in (step for step in position.steps() if step.from_talon or step.turns_up):
            line = line_of(position, [step])
            states.append(state := judge(puzzle, (), line).state)
            assert state is State.SOLVED or is_lost(state_of(puzzle.table.play_all(line)), FLOODS[-1])
        assert (states.count(State.SOLVED), states.count(State.MISSED)) == (1, len(states) - 1)


def test_a_move_into_a_dead_end_misses_where_the_solver_gives_up():
    puzzle = read_puzzle(
        "2900|win|take-back threes split space|canfield 9 QCJDJH9S 2SKH "
        "8S7H6S5H4C3H2CAH/8C7D/KCQHJS/7C6D5C4H3S2HACKDQS QD4D4STS3D6H8H3C2D6C8DKS5S7SADAS5D - seen|"
        "move f JD t4, move f TD t3, move f 9S t3, draw x4, move w t1, "
        "move t3 t1 4, move t3 f, move w t1, move w t2, move t4 t1 10"
    )
    line = read_line("move t3 t1 3")
    assert is_lost(state_of(puzzle.table.play_all(line)), FLOODS[-1])
    assert judge(puzzle, (), line) == (State.MISSED, 1)


def test_nothing_stands_after_the_move_that_ends_it():
    assert judge(THREES, (), [*THREES.line, DRAW]) == (State.SOLVED, len(THREES.line))
    assert judge(THREES, (), read_line("draw x8, move w f, draw x3")) == (State.MISSED, 9)


@pytest.mark.slow
def test_a_better_plan_must_beat_the_chance_that_the_mistake_left():
    easy, hopeless = (replace(THREES, goal=Goal.BETTER, line=(DRAW,), to_beat=chance) for chance in (0.0, 1.0))
    assert [judge(each, (), THREES.line).state for each in (easy, hopeless)] == [State.SOLVED, State.MISSED]
    assert "there is a better plan" in why_missed(hopeless, THREES.line)


def test_a_miss_says_why():
    assert why_missed(THREES, read_line("draw x8, move w f")) == (
        "This move isn't needed. The next reserve card is now 3 card moves away, and you have 2 left."
    )
