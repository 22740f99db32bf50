import random
import re
from types import SimpleNamespace

import pytest

from bot.api import Game
from bot.coach.advice import advise
from bot.coach.decision import Aim, Decision, decide
from bot.coach.judge import Effort, Judge
from bot.coach.plans import way_to_clear
from bot.coach.refuting import Cause, Harm, by_next_card
from bot.coach.selfplay import coached_line
from bot.engine.cards import read_cards
from bot.engine.deals import Deal
from bot.engine.history import History, read_line
from bot.engine.moves import DRAW, read_move
from bot.engine.position import StartingPosition, write_position
from bot.engine.variants import CANFIELD
from bot.notation.deals import read_deal
from bot.puzzles.puzzle import read_puzzle
from bot.puzzles.supply import shipped
from bot.review.build import Played, review_of
from bot.review.detours import Detour, within_the_coachs_lead
from bot.review.evaluation import Evaluation, Evaluator
from bot.review.notes import Notes, read_notes, write_notes
from bot.review.opinions import Opinions
from bot.review.outcomes import outcomes_of
from bot.review.points import Point, PointKind, Review
from bot.review.replay import AsPlayed, Replay
from bot.review.stretches import Stretch, stretches_of
from bot.review.summary import accuracy_of, curve_of, most_telling
from bot.review.words import reason_of
from bot.search.cards import HIDDEN, numbers_of
from bot.search.position import position_of, seen_position
from bot.search.solver import Verdict, solve
from tests.rigs.given_coach import frown_on_sending_home
from tests.samples import dealt, first_win, table, tables_of_win, with_hidden_cards_shuffled

WIN = [read_move(move) for move in first_win("canfield")["line"]]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("bot.coach.judge.EFFORT", Effort(6, 600, 20, 60))
    monkeypatch.setattr("bot.review.build.winning_line", lambda *_: ())


def played(line):
    """A deal on which the stock's 2♦, once passed over, is never in reach again."""
    return History.begin(Deal.from_seed(CANFIELD, "RH0984M92V")).play(read_line(line))


def mistakes_in(replay):
    evaluator = Evaluator(replay)
    return [
        point
        for each in stretches_of(replay)
        for point in evaluator.evaluate(each).points
        if point.kind is PointKind.MISTAKE
    ]


def test_a_replay_gives_every_table_of_a_long_game():
    replay = Replay(dealt(first_win("canfield")), moves := [DRAW] * 1200)
    assert [replay[played] for played in (1200, 7, 803)] == [replay[0].play_all(moves[:n]) for n in (1200, 7, 803)]


def test_a_game_is_cut_wherever_a_new_card_showed():
    replay = Replay(dealt(first_win("canfield")), WIN)
    stretches = stretches_of(replay)
    assert [move for each in stretches for move in WIN[each.start : each.end]] == WIN
    for start, end, shows_card, _, only_looks in stretches:
        unseen = [replay[played].view().unseen for played in (start, end - 1, end)]
        assert only_looks or len(unseen[0]) <= 1 or unseen[0] == unseen[1]
        assert not shows_card or unseen[1] != unseen[2]


def test_passing_over_the_one_card_that_leads_on_is_a_mistake_whatever_the_hidden_cards(quick):
    history = played("move t1 f, draw x9, move w t1")
    twins = (history.table, with_hidden_cards_shuffled(history.table, random.Random(0)))
    (one,), (other,) = (mistakes_in(Replay(start, [DRAW])) for start in twins)
    assert one.why.cause == Cause(Harm.SKIPPED, *read_cards("2D"))
    assert one._replace(table=None, then=None) == other._replace(table=None, then=None)
    advice = advise(history.table.view())
    assert (one.before, one.better) == (advice.chance, advice.line)


@pytest.mark.slow
@pytest.mark.parametrize("code", ["CCKE-TKJ3-BFJN", "CN9A-AW4N-P4GD", "CX80-3SRM-QKPV"])
def test_the_coachs_own_game_has_no_mistake(code):
    start = History.begin(read_deal(code, None)).table
    assert not mistakes_in(Replay(start, list(coached_line(start))))


def test_a_search_that_gave_up_blames_nobody_and_is_left_off_the_chart(quick, monkeypatch):
    monkeypatch.setattr("bot.coach.decision.find_win", lambda *_: (Verdict.UNKNOWN, []))
    start = next(each for each in tables_of_win(0) if len(each.reserve) == 2 and each.stock_seen)
    evaluation = Evaluator(replay := Replay(start, [DRAW])).evaluate(*stretches_of(replay))
    assert evaluation[2:] == (None, None, (), ())


def test_a_next_card_is_named_only_if_it_stops_the_one_outcome_and_not_the_other():
    """9♣ can go home only after 8♣, which the worse outcome has buried. A♦ has a place either way."""
    hidden = bytes([HIDDEN] * 2)
    better, worse = (
        seen_position(table(pile, "KS", "2C", "2S", home="7C", stock="5H", seen=True).view())._replace(reserve=hidden)
        for pile in ("9D 8C", "9D 8C 7H")
    )
    judge = Judge(better)
    judge.hidden = numbers_of(read_cards("9C AD"), better.base)
    found = by_next_card(better, judge, better, worse)
    assert (found.cards, found.worse, found.better) == (read_cards("9C"), 1, 0)
    assert found.cause == Cause(Harm.COVERED, *read_cards("8C"))
    assert by_next_card(better, judge, worse, better) is None


def test_a_card_that_can_be_played_as_soon_as_it_turns_up_is_not_said_to_stop_the_player():
    """t1 moves onto t2, 9♠ fills the space, and 8♣ is then free to go home."""
    start = table("2H", "3S", "5C", "5S", home="7C", reserve="8C 9S", seen=True)
    assert not start.play_all(read_line("move t1 t2 1, move r f")).reserve
    assert way_to_clear(position_of(start), 1000).plans


def test_outcomes_differ_in_what_the_draws_reach_and_hold_no_card_that_was_unseen():
    """The first draw is 9♦ 6♥ 6♦. Taking 6♦ uncovers 6♥, which looking on through the stock never reaches."""
    start = History.begin(read_deal("CHZR-MHW4-F89D", None)).table.play(DRAW)
    point = Point(PointKind.MISTAKE, 2, 2, 0.8, 0.6, start, tuple(read_line("move w f")), (DRAW,) * 11)
    yours, better = outcomes_of(point)
    assert (yours.chance, yours.foundations, yours.only_here) == (0.6, read_cards("6D"), read_cards("6H"))
    assert (better.chance, better.foundations, better.only_here) == (0.8, read_cards("5D"), ())
    twin = with_hidden_cards_shuffled(start, random.Random(0))
    assert outcomes_of(point._replace(table=twin)) == (yours, better)


def test_the_chart_passes_through_a_detour_but_not_through_a_stand_in_or_the_losing_step():
    evaluation = Evaluation(Stretch(0, 9, True), 13, 0.9, 0.9, ((0, 0.9), (9, 0.5)), ())
    detour = fall(PointKind.DETOUR, 4, 0.8, 0.7)._replace(last=9)
    assert curve_of([evaluation], [detour]) == ((0, 0.9), (3, 0.8), (9, 0.7), (9, 0.5))
    assert (
        curve_of([evaluation], [detour._replace(gave_up=True), fall(PointKind.LOSING, 2, 0.8, 0.7)])
        == evaluation.chances
    )


def test_a_review_from_a_position_is_saved_whole_and_can_leave_out_what_peeks(quick):
    history = History.begin(StartingPosition(played("move t1 f, draw x9, move w t1").table)).play([DRAW] * 3)
    review = review_of(Played(history))
    assert [(point.kind, point.move) for point in review.points][:2] == [(PointKind.MISTAKE, 1), (PointKind.LOSING, 1)]
    assert read_notes(write_notes(Notes(review=review))).review == review
    blind = review.without_peeking()
    assert (blind.turning, blind.win, PointKind.LOSING in [point.kind for point in blind.points]) == (None, (), False)


def test_the_library_reviews_the_moves_so_far(quick):
    game = Game(position=write_position(played("move t1 f, draw x9, move w t1").table))
    assert game.review().points == []
    advice = game.coach()
    game.play("draw")
    point = game.review().points[0]
    assert (point.kind, point.move, point.before, point.better) == ("mistake", 1, advice.chance, advice.line)
    assert (point.theme, "passes over 2♦" in point.reason) == ("threes", True)


def test_only_moves_that_were_made_as_advised_count_as_advised():
    start = played("move t1 f")
    notes = Notes().with_help(start, [DRAW] * 12)
    for line, advised in (("move t1 f, draw x9, move w t1", (range(1, 10),)), ("draw x3", ())):
        assert notes.advised_in(Replay(start.table_after(0), read_line(line))) == advised


def fall(kind, move, before, after):
    return Point(kind, move, move, before, after, None, ())


def test_only_the_largest_mistakes_are_kept_in_the_order_they_were_made():
    falls = [0.2, 0.6, 0.11, 0.5, 0.4, 0.12, 0.3]
    points = [fall(PointKind.MISTAKE, move, 0.9, 0.9 - size) for move, size in enumerate(falls, 1)]
    assert [point.move for point in most_telling(points, [])] == [1, 2, 4, 5, 7]


def test_a_little_bad_luck_is_marked_only_as_the_charts_steepest_fall():
    points = [fall(PointKind.LUCK, 1, 0.875, 0.75), fall(PointKind.LUCK, 9, 0.75, 0.55)]
    assert most_telling(points, [((0, 0.875), (1, 0.75), (8, 0.75), (9, 0.55))]) == (points[1],)


@pytest.mark.parametrize(
    ("decisions", "accuracy"),
    [
        ([(13, 0.9, 0.9), (12, 0.9, 0.0), (11, 0.0, 0.0)], 50),
        ([(13, 0.6, 0.6), (12, 0.6, 0.5)], 75),
        ([(13, 0.6, 0.6), (13, 0.6, 0.6), (13, 0.6, 0.6), (12, 0.6, 0.5)], 75),
        ([(13, 0.9, 0.9), (12, 0.9, None)], None),
    ],
)
def test_accuracy_averages_the_reserve_cards_faced_while_there_was_a_chance(decisions, accuracy):
    assert accuracy_of([Evaluation(Stretch(0, 1, True), *decision, (), ()) for decision in decisions]) == accuracy


def test_a_first_pass_reason_puts_no_unseen_card_in_the_reserve_and_says_why_the_card_should_stay(monkeypatch):
    """The Q♦ is in the stock, and used to be called "the reserve's Q♦" because a guess had put it there."""
    frown_on_sending_home(monkeypatch, *read_cards("AS"))
    game = Game(deal="C01R-X5CJ-1H3J")
    game.play("r f, t3 f, r f, d, d, d, w t1, t2 t1 1, d, d, w f")
    (mistake,) = (point for point in game.review().points if point.kind == "mistake")
    assert "reserve's" not in mistake.reason
    assert mistake.reason.startswith("Leave A♠ where it is for now. Taking it shifts the threes")


def test_the_mistake_that_lost_the_game_comes_first_however_little_it_cost():
    larger = [fall(PointKind.MISTAKE, move, 0.9, 0.5 + move / 100) for move in range(1, 7)]
    stuck, sunk = fall(PointKind.MISTAKE, 9, 0.06, 0.0), fall(PointKind.MISTAKE, 9, 0.2, 0.1)
    assert [point.move for point in most_telling([*larger, stuck], [])] == [9, 1, 2, 3, 4]
    review = Review(None, most_telling([*larger, sunk, sunk._replace(kind=PointKind.LOSING)], []), ())
    assert [point.move for point in review.pages] == [9, 1, 2, 3, 4]
    assert [point.move for point in review.without_peeking().points] == [1, 2, 3, 4, 9]  # or its place would tell


def test_with_every_card_known_the_losing_step_is_a_mistake_even_if_the_coach_gave_up(monkeypatch):
    monkeypatch.setattr("bot.review.opinions.decide", lambda *_: Decision(Aim.GAVE_UP, (), 0.2))
    puzzle = read_puzzle(next(entry.text for entry in shipped() if "win" in entry.tags))
    tries = (History.begin(StartingPosition(puzzle.table)).play([move]) for move in puzzle.table.legal_moves())
    lost = next(each for each in tries if solve(each.table, 5).verdict is Verdict.UNWINNABLE)
    mistake = review_of(Played(lost)).points[0]
    assert (mistake.kind, mistake.after, puzzle.table.play_all(mistake.better).won) == (PointKind.MISTAKE, 0, True)


def test_mistakes_with_the_same_better_plan_are_one_point():
    start = table("9C", "9S", reserve="2D 7S", stock="JC JS 8H", seen=True)
    plans = [
        (start, "draw, move w t1, move r t1"),
        (start.play(DRAW), "move w t1, move r t1"),
        (start, "draw, move w t2"),
    ]
    points = [
        Point(
            PointKind.MISTAKE,
            move,
            move,
            0.9,
            0.8 - move / 10,
            at,
            (),
            tuple(read_line(plan)),
            as_played=AsPlayed(move - 1, move, ()),
        )
        for move, (at, plan) in enumerate(plans, 1)
    ]
    assert [(each.move, each.repeats) for each in most_telling(points, [])] == [(2, (points[0].as_played,)), (3, ())]


def test_a_detour_gives_its_idea_and_parts_that_add_up_to_both_counts():
    start = table("3H 2H AH 8C", "9D", "9H", variant="double", stock="JC JS 8H QC QS QD", seen=True)
    long, short = (
        tuple(read_line(line)) for line in ("draw x6, move t1 t2 1, move t2 t3 1", "move t1 t3 1" + ", move t1 f" * 3)
    )
    reason = reason_of(Point(PointKind.DETOUR, 1, 8, 1, 1, start, long, short))
    assert reason.startswith("Move 8♣ off t1, and 3 cards under it go home.")
    yours, its = zip(*re.findall(r"(\d+) your way, (\d+) its way", reason), strict=True)
    assert (sum(map(int, yours)), sum(map(int, its))) == (8, 4)


def test_detours_never_add_up_to_more_than_the_coach_saves_in_the_whole_game():
    start = table("4S 3S 2S AS", variant="double", stock="JC JS 8H", seen=True)
    home = read_line("move t1 f") * 4
    coach = SimpleNamespace(plan=lambda _: home)
    detours = [Detour(0, 1, 3, ()), Detour(1, 2, 7, ()), Detour(2, 3, 6, ())]
    assert within_the_coachs_lead(Replay(start, [DRAW] * 10 + home), detours, coach) == detours[:2]


def test_a_fall_is_bad_luck_only_if_a_card_showed(monkeypatch):
    start = next(each for each in tables_of_win(0) if len(each.reserve) == 5 and each.stock_seen)
    chances = iter([0.9, 0.4])
    monkeypatch.setattr("bot.review.opinions.decide", lambda *_: Decision(Aim.NEXT_CARD, (), next(chances)))
    evaluation = Evaluator(replay := Replay(start, [DRAW])).evaluate(*stretches_of(replay))
    assert (evaluation.chances, evaluation.points) == (((0, 0.9), (1, 0.4)), ())


def test_a_review_decides_no_position_twice(quick, monkeypatch):
    asked = []
    monkeypatch.setattr("bot.review.opinions.decide", lambda known, judge: asked.append(known) or decide(known, judge))
    history = History.begin(StartingPosition(next(each for each in tables_of_win(0) if len(each.reserve) == 5)))
    review_of(Played(history.play(WIN[tables_of_win(0).index(history.table) :])))
    assert len(asked) == len(set(asked)) > 3


def test_a_plan_that_is_made_without_its_chance_is_the_coachs_plan(quick):
    for each in tables_of_win(0)[:120:30]:
        assert Opinions().plan(seen_position(each.view())) == advise(each.view()).line
