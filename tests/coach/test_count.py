import random

import pytest

from bot.coach.advice import advise
from bot.coach.selfplay import coached_line
from bot.engine.deals import Deal
from bot.engine.history import History, read_line
from bot.engine.moves import DRAW
from bot.engine.variants import DOUBLE, QUADRUPLE
from bot.review.build import Played, review_of
from bot.review.detours import detours_in
from bot.review.notes import Notes, read_notes, write_notes
from bot.review.opinions import Opinions
from bot.review.points import PointKind
from bot.review.replay import Replay
from tests.rigs.plain import play_plainly
from tests.rigs.scripts import first_button
from tests.samples import fit_for_a_daily, with_hidden_cards_shuffled


def begun(variant, seed=0):
    return History.begin(Deal.from_seed(variant, f"{seed:010}"))


def coached(table, plans):
    line = []
    for _ in range(plans):
        line += (plan := advise(table.view()).line)
        table = table.play_all(plan)
    return line, table


def test_where_draws_count_the_coach_plays_from_the_first_pass_and_blind(hasty):
    line, table = coached(begun(DOUBLE, 2).table, 20)
    assert not table.stock_seen
    assert any(str(move).startswith("move w") for move in line)
    assert advise(with_hidden_cards_shuffled(table, random.Random(0)).view()) == advise(table.view())


def test_a_plan_is_dropped_once_its_card_has_been_drawn_past(hasty):
    table = begun(DOUBLE, 2).table.play_all([DRAW] * 29)
    while DRAW not in (advice := advise(table.view())).line[:1]:
        table = table.play_all(advice.line)
    past = table.play_all([DRAW] * (1 + advice.line.count(DRAW)))
    assert advise(past.view(), advice.memo).line == advise(past.view()).line


def test_a_look_through_the_stock_is_a_detour_of_a_whole_pass(hasty):
    start = begun(DOUBLE, 2).table
    moves = [*[DRAW] * 29, *coached(start.play_all([DRAW] * 29), 12)[0]]
    (detour,) = detours_in(Replay(start, moves), [range(len(moves))], Opinions())
    spent = moves[detour.start : detour.end]
    assert (detour.lost, detour.lost > 20) == (len(spent) - len(detour.better), True)
    before = start.play_all(moves[: detour.start])
    assert before.play_all(detour.better).home >= before.play_all(spent).home
    assert not list(detours_in(Replay(start, moves), [range(detour.end, len(moves))], Opinions()))


def test_a_shorter_way_shows_no_card_that_the_player_never_saw(hasty):
    starts = (begun(DOUBLE, seed).table for seed in range(20))
    start = next(table for table in starts if coached(table, 1)[1].reserve != table.reserve)
    look, turn_up = [DRAW] * 29, coached(start, 1)[0]
    assert not list(detours_in(Replay(start, look), [range(29)], Opinions()))
    assert list(detours_in(Replay(start, [*look, *turn_up]), [range(29 + len(turn_up))], Opinions()))


@pytest.mark.slow
def test_the_coach_beats_plain_play_and_the_review_tells_them_apart():
    start = begun(QUADRUPLE)
    lines = {
        "coach": list(coached_line(start.table)),
        "plain": play_plainly(start.table, random.Random(0)),
        "first button": first_button(start.table),
    }
    assert all(start.table.play_all(line).won for line in lines.values())
    assert len(lines["coach"]) + 30 < len(lines["plain"])
    own, pressed = (review_of(Played(start.play(lines[name]))) for name in ("coach", "first button"))
    assert (own.accuracy, own.points, pressed.accuracy < 70) == (100, (), True)
    assert [point.kind for point in pressed.points] == [PointKind.DETOUR] * 3
    for point in pressed.points:
        assert point.better[: len(plan := advise(point.table.view()).line)] == plan[: len(point.better)]
    assert read_notes(write_notes(Notes(review=pressed))).review == pressed


@pytest.mark.slow
def test_with_one_deck_a_card_moved_to_and_fro_is_a_detour():
    start = History.begin(fit_for_a_daily())
    line = list(coached_line(start.table))
    at = next(
        played
        for played in range(len(line) - 30, len(line))
        if any(str(move).startswith("move f") for move in start.table.play_all(line[:played]).legal_moves())
    )
    back = next(move for move in start.table.play_all(line[:at]).legal_moves() if str(move).startswith("move f"))
    dawdled = [*line[:at], *[back, *read_line(f"move t{back.target + 1} f")] * 4, *line[at:]]
    review = review_of(Played(start.play(dawdled)))
    (point,) = (point for point in review.points if point.kind is PointKind.DETOUR)
    assert (point.move, review.accuracy < 90) == (at + 1, True)
