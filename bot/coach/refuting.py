"""What is wrong with a mistake, found by comparing its outcome with the better plan's. All of it is checked by play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from bot.coach.decision import Aim, Decision
from bot.coach.judge import Judge, TrialGame
from bot.coach.plans import Found, way_to_clear
from bot.coach.themes import Theme
from bot.engine.cards import Card, Cards
from bot.engine.rules import built_on
from bot.search.cards import HIDDEN, numbers_of
from bot.search.position import Position
from bot.search.steps import Step, Steps

_PATIENCE = 20_000  # positions, in each search for a proof
_STEPS_OF_A_WIN = 8  # that are searched for the card which a mistake put out of use
_TELLING_SHARE = 0.025  # of the trial games; a smaller difference between two outcomes says nothing


class Harm(StrEnum):
    """What has become of a card that the better plan has the use of."""

    COVERED = "covered"
    WRONG_TWIN = "wrong-twin"  # covered, where its twin could have been
    HOME = "home"
    SKIPPED = "skipped"  # by every draw
    LEFT_BEHIND = "left-behind"  # in the waste, on the last pass
    DRAWN_PAST = "drawn-past"  # where passes are limited
    TAKEN = "taken"  # from the stock


_THEMES = {Harm.WRONG_TWIN: Theme.TWIN, Harm.HOME: Theme.HOLD, Harm.SKIPPED: Theme.THREES, Harm.TAKEN: Theme.THREES}


class Evidence(StrEnum):
    """What shows that a mistake is worse than the better plan."""

    STUCK = "stuck"  # every move was tried, and none turns up a card
    NO_WIN = "no-win"  # every card was known, and the solver found that no line wins
    PASSED = "passed"  # the card showed on the waste, and a draw covered it
    NEXT_CARD = "next-card"  # every move was tried against each card that could come next
    FOLLOW_UP = "follow-up"  # the same, after the coach's best plan from there
    TRIALS = "trials"  # both outcomes were played out against the same guesses
    SHUFFLES = "shuffles"  # the same, with no card of the reserve to blame
    FIRST_PASS = "first-pass"  # the same, while the rest of the stock could still be looked through


class Cause(NamedTuple):
    harm: Harm
    card: Card


class Refutation(NamedTuple):
    evidence: Evidence
    cause: Cause | None
    cards: Cards = ()  # of the reserve. They stop the mistake, and not the better plan, or not so often.
    worse: int = 0  # how many next cards stop the mistake, or how many of its trial games were stopped
    better: int = 0  # the same for the better plan
    games: int = 0
    saved: int = 0  # trial games that only the better plan got through, by using the cause's card

    @property
    def theme(self) -> Theme:
        if self.cause:
            return _THEMES.get(self.cause.harm, Theme.COVER)
        if self.evidence is Evidence.FIRST_PASS:
            return Theme.LOOK
        return Theme.ENDING if self.evidence is Evidence.NO_WIN else Theme.NEXT_CARD


def refute(known: Position, judge: Judge, best: Decision, kept: Decision, now: Position) -> Refutation | None:
    """`kept` is the coach's view of what was played, which led to `now`. None if no card can be shown to matter."""
    drawn_past = _drawn_past(known, best.steps, now)
    if drawn_past and kept.aim is not Aim.LOST:
        return Refutation(Evidence.PASSED, drawn_past)
    found = _refutation(known, judge, best, kept, now)
    if found and drawn_past:
        return found._replace(cause=drawn_past)
    if not found or not found.cause or _can_be_seen(found.cause, now):
        return found
    # The harm is done by the coach's later moves, which the player is not shown and so could not check.
    return None if found.evidence is Evidence.TRIALS and not found.cards else found._replace(cause=None, saved=0)


def _drawn_past(known: Position, plan: Steps, now: Position) -> Cause | None:
    """Where passes are limited: the first stock card that the plan plays, if the player drew past it instead."""
    at = next((at for at, step in enumerate(plan) if step.from_talon), None)
    if at is None or known.turnovers is None or len(now.talon) < len(known.talon):
        return None
    is_in_this_pass = known.whole.after(*plan[: at + 1]).turnovers == known.turnovers
    is_behind = plan[at].place < now.waste - 1 or now.turnovers != known.turnovers
    return Cause(Harm.DRAWN_PAST, known.card(plan[at].card)) if is_in_this_pass and is_behind else None


def _can_be_seen(cause: Cause, now: Position) -> bool:
    """Whether the harm shows on the table straight after the mistake."""
    places = _places(now)
    (card,) = numbers_of([cause.card], now.base)
    match cause.harm:
        case Harm.COVERED | Harm.WRONG_TWIN:
            return card in places.buried
        case Harm.SKIPPED | Harm.LEFT_BEHIND | Harm.DRAWN_PAST:
            return card in places.out_of_reach
        case Harm.TAKEN:
            return card not in places.talon
        case Harm.HOME:
            return card in _home(now)


def _refutation(known: Position, judge: Judge, best: Decision, kept: Decision, now: Position) -> Refutation | None:
    if kept.aim is Aim.LOST:
        cause = next(_causes(known, known.whole, now.whole, _along(known.whole, best.steps[:_STEPS_OF_A_WIN])), None)
        if not now.is_complete:
            return Refutation(Evidence.STUCK, cause, tuple(map(known.card, now.reserve[-1:])))
        return Refutation(Evidence.NO_WIN, cause)
    if not best.end or not kept.end:
        return None
    if known.unseen_stock:
        shown = known.talon[: known.waste][-1:]
        plays_it = any(step.from_talon for step in best.steps)
        if (
            plays_it
            and known.turnovers is None
            and kept.end.talon == known.talon
            and shown[0] not in kept.end.in_reach()
        ):
            return Refutation(Evidence.PASSED, Cause(Harm.SKIPPED, known.card(shown[0])))
    elif kept.steps:
        if found := by_next_card(known, judge, best.end, now):
            return found
        if found := by_next_card(known, judge, best.end, kept.end):
            return found._replace(evidence=Evidence.FOLLOW_UP)
    elif found := by_next_card(known, judge, best.end, kept.end):
        return found
    return _by_trials(known, judge, best.end, kept.end)


def by_next_card(known: Position, judge: Judge, better: Position, worse: Position) -> Refutation | None:
    """None unless more cards are proved to stop the worse position than could possibly stop the better."""
    if HIDDEN not in known.reserve or known.unseen_stock:
        return None
    cards = list(dict.fromkeys(judge.hidden))
    stops = [card for card in cards if (found := _way_past(worse, card)).is_settled and not found.plans]
    ways = {card: _way_past(better, card).plans for card in cards} if stops else {}
    doubts = [card for card, plans in ways.items() if not plans]
    if len(stops) <= len(doubts):
        return None
    named = [card for card in stops if card not in doubts]
    rescues = (step for card in named for step in _along(_with_next(better, card), ways[card][0].steps))
    cause = next(_causes(known, better, worse, rescues), None)
    return Refutation(Evidence.NEXT_CARD, cause, tuple(map(known.card, named)), len(stops), len(doubts))


def _with_next(position: Position, card: int) -> Position:
    """With a reserve of only this card, under the top card if that shows."""
    return position._replace(reserve=bytes([card]) + position.reserve[-1:].strip(bytes([HIDDEN])))


def _way_past(position: Position, card: int) -> Found:
    """How the reserve can be played as far as this card, if it is the next to turn up."""
    return way_to_clear(_with_next(position, card), _PATIENCE)


def _by_trials(known: Position, judge: Judge, better: Position, worse: Position) -> Refutation | None:
    """The reserve card that stops the worse position at least twice as often, and the card that most rescues use."""
    trials = [judge.trials(position, judge.effort.most_guesses) for position in (better, worse)]
    stopped_better, stopped_worse = (Counter(map(_stopper, each)) for each in trials)
    rescues = [(good, bad) for good, bad in zip(*trials, strict=True) if bad.got_stuck and not good.got_stuck]
    used = Counter(
        cause for good, bad in rescues for cause in dict.fromkeys(_causes(known, better, worse, _as_far_as(good, bad)))
    )
    games = len(trials[0])
    telling = max(1, _TELLING_SHARE * games)
    cause, saved = next(iter(used.most_common(1)), (None, 0))
    found = Refutation(Evidence.TRIALS, None, games=games)
    if saved >= max(telling, len(rescues) / 2):
        found = found._replace(cause=cause, saved=saved)
    if known.unseen_stock or not known.reserve:  # Naming a card would tell a guess at its place as a fact.
        stuck, stuck_anyway = (games - stops[None] for stops in (stopped_worse, stopped_better))
        evidence = Evidence.FIRST_PASS if known.unseen_stock and known.turnovers is None else Evidence.SHUFFLES
        is_telling = stuck - stuck_anyway >= telling
        return found._replace(evidence=evidence, worse=stuck, better=stuck_anyway) if is_telling else None
    for card, more in (stopped_worse - stopped_better).most_common():
        if card is not None and more >= max(telling, stopped_better[card]):
            return found._replace(cards=(known.card(card),), worse=stopped_worse[card], better=stopped_better[card])
    return found if found.cause else None


def _stopper(trial: TrialGame) -> int | None:
    """The reserve card that a trial could not play, or HIDDEN if it got stuck with no reserve."""
    if not trial.got_stuck:
        return None
    reserve = trial.start.after(*trial.steps).reserve
    return reserve[-1] if reserve else HIDDEN


def _as_far_as(good: TrialGame, bad: TrialGame) -> Iterator[tuple[Position, Step]]:
    """The good trial's steps, until it has turned up the card that the bad trial never got to."""
    left = bad.start.after(*bad.steps).left_to_turn_up
    return takewhile(lambda each: each[0].left_to_turn_up >= left, _along(good.start, good.steps))


def _along(start: Position, steps: Sequence[Step]) -> Iterator[tuple[Position, Step]]:
    return zip(start.along(steps), steps, strict=False)


def _causes(
    known: Position, better: Position, worse: Position, steps: Iterable[tuple[Position, Step]]
) -> Iterator[Cause]:
    """The cards that these steps from the better position build on or move, and that the worse has put out of use."""
    good, bad, gone_home = _places(better), _places(worse), _home(worse) - _home(better)
    skipped = Harm.SKIPPED if known.variant.draw > 1 else Harm.LEFT_BEHIND
    for position, step in steps:
        for card, is_built_on in ((position.footing(step), True), (step.card, False)):
            if card is None:
                continue
            if card in bad.buried - good.buried:
                twins = (other for other in bad.tops & good.buried if _are_twins(known, card, other))
                has_twin = card in good.tops and next(twins, None) is not None
                yield Cause(Harm.WRONG_TWIN if has_twin else Harm.COVERED, known.card(card))
            elif card in bad.out_of_reach - good.out_of_reach:
                yield Cause(skipped, known.card(card))
            elif card in gone_home and is_built_on:
                yield Cause(Harm.HOME, known.card(card))
            elif card in good.talon - bad.talon and not is_built_on and step.from_talon and card not in gone_home:
                yield Cause(Harm.TAKEN, known.card(card))


def _are_twins(known: Position, card: int, other: int) -> bool:
    takes, takes_too = (built_on(known.variant, known.base, known.card(each)) for each in (card, other))
    return bool(takes) and takes == takes_too


class _Places(NamedTuple):
    """Where a position's seen cards lie."""

    tops: set[int]
    buried: set[int]  # under other cards in a tableau pile
    talon: set[int]
    out_of_reach: set[int]  # the talon cards that no number of draws brings to the top of the waste


def _places(position: Position) -> _Places:
    tops, talon = {pile[-1] for pile in position.tableau if pile}, set(position.talon) - {HIDDEN}
    return _Places(tops - {HIDDEN}, set(b"".join(position.tableau)) - tops, talon, talon - position.in_reach())


def _home(position: Position) -> Counter[int]:
    """The cards on the foundations."""
    return Counter(card for wanted in position.wanted for card in range(wanted % 4, wanted, 4))
