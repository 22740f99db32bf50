import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.deals import Deal
from bot.engine.draws import after_draws
from bot.engine.errors import IllegalMove
from bot.engine.history import History, SavedHistory
from bot.engine.moves import DRAW
from bot.engine.stock import most_draws
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, VARIANTS
from tests.samples import reachable_tables

DEAL = Deal.from_seed(CANFIELD, "0123456789")


def random_line(table, rng):
    line = []
    while len(line) < rng.randint(1, 4) and (moves := table.legal_moves()):
        line.append(DRAW if DRAW in moves and rng.random() < 0.6 else rng.choice(moves))
        table = table.play(line[-1])
    return line


@settings(max_examples=25)
@given(st.sampled_from([*VARIANTS.values()]), st.integers(0, 2**32))
def test_undo_redo_and_saving_restore_exactly(variant, seed):
    rng = random.Random(seed)
    history = History.begin(Deal.from_seed(variant, f"{seed:010}"))
    tables, at = [history.table], 0
    for _ in range(80):
        roll, lines = rng.random(), rng.choice((1, 1, 1, 2, 30))
        if roll < 0.12:
            history, at = history.undo(lines), max(0, at - lines)
        elif roll < 0.25:
            history, at = history.redo(lines), min(len(tables) - 1, at + lines)
        elif line := random_line(history.table, rng):
            tables, at = [*tables[: at + 1], tables[at].play_all(line)], at + 1
            history = history.play(line)
        assert history.table == tables[at]
        assert history.move_count == len(history.moves())
        assert History.load(history.deal, history.save()) == history
    rebuilt = History.load(history.deal, history.save()._replace(cache=""))
    assert (rebuilt.table, rebuilt.lines, rebuilt.undone) == (history.table, history.lines, history.undone)


def test_the_log_is_readable_text():
    assert History.begin(DEAL).play([DRAW] * 3).play([DRAW]).undo().save()[:2] == ("draw x3", "draw")


def test_a_cache_that_does_not_match_the_log_is_ignored():
    saved = History.begin(DEAL).play([DRAW]).save()
    assert len(History.load(DEAL, saved._replace(log="draw x2")).table.waste) == 6


@pytest.mark.parametrize("saved", [SavedHistory("move w f", "", ""), SavedHistory("", "dr\0w", "")])
def test_a_log_that_does_not_replay_is_refused(saved):
    with pytest.raises((IllegalMove, ValueError)):
        History.load(DEAL, saved)


def test_loading_and_undoing_late_in_a_game_replay_only_a_few_moves(monkeypatch):
    history = History.begin(DEAL)
    for _ in range(500):
        history = history.play([DRAW])
    played, play = [], Table.play
    monkeypatch.setattr(Table, "play", lambda table, move: played.append(move) or play(table, move))
    History.load(DEAL, history.save()).undo()
    assert 0 < len(played) < 30


def test_no_undo_or_earlier_table_replays_a_long_game(monkeypatch):
    history = History.begin(DEAL)
    for _ in range(250):
        history = history.play([DRAW] * 200)
    played, play = [], Table.play
    monkeypatch.setattr(Table, "play", lambda table, move: played.append(move) or play(table, move))
    for lines in (1, 12, 13, 100, 249):
        played.clear()
        shorter = History.load(DEAL, history.undo(lines).save())
        assert shorter.move_count == 200 * (250 - lines)
        assert len(played) < 130
        played.clear()
        shorter.table_after(len(shorter.lines) - 1)
        assert not played


@settings(max_examples=40)
@given(reachable_tables(), st.integers(1, 130))
def test_a_run_of_draws_ends_where_single_draws_do(position, times):
    if position.view().can_draw:
        times = min(times, most_draws(position.view()) or times)
        assert after_draws(position, times) == position.play_all([DRAW] * times)
