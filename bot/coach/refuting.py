"""What is wrong with a mistake, found by comparing its outcome with the better plan's. All of it is checked by play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from bot.coach.decision import Aim, Decision
from bot.coach.judge import Judge
from bot.coach.knowledge import Knowledge, from_talon, in_reach
from bot.coach.plans import find_way
from bot.coach.themes import Theme, footing
from bot.engine.cards import Card, Cards
from bot.solver.building import first_twins
from bot.solver.position import RESERVE, TABLEAU, TALON, WANTED, Position, numbers_of
from bot.solver.steps import CARD, Step, after

_PATIENCE = 6_000  # steps listed, in each search for a proof
_STEPS_OF_A_WIN = 8  # that are searched for the card which a mistake put out of use
_TELLING_SHARE = 0.025  # of the trial games; a smaller difference between two outcomes says nothing


class Harm(StrEnum):
    """What has become of a card that the better plan has the use of."""

    COVERED = "covered"
    WRONG_TWIN = "wrong-twin"  # covered, where its twin could have been
    HOME = "home"
    SKIPPED = "skipped"  # by every draw
    TAKEN = "taken"  # from the stock


_THEMES = {Harm.COVERED: Theme.COVER, Harm.WRONG_TWIN: Theme.TWIN, Harm.HOME: Theme.HOLD}


class Evidence(StrEnum):
    """What shows that a mistake is worse than the better plan."""

    STUCK = "stuck"  # every move was tried, and none frees the reserve's top
    NO_WIN = "no-win"  # every card was known, and the solver found that no line wins
    PASSED = "passed"  # the card was on the waste, and the next pass skips it
    NEXT_CARD = "next-card"  # every move was tried against each card that could come next
    FOLLOW_UP = "follow-up"  # the same, after the coach's best plan from there
    TRIALS = "trials"  # both outcomes were played out against the same guesses
    FIRST_PASS = "first-pass"  # the same, while any unseen card might be in the stock or in the reserve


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
            return _THEMES.get(self.cause.harm, Theme.THREES)
        if self.evidence is Evidence.FIRST_PASS:
            return Theme.LOOK
        return Theme.ENDING if self.evidence is Evidence.NO_WIN else Theme.NEXT_CARD


def refute(known: Knowledge, judge: Judge, best: Decision, kept: Decision, now: Knowledge) -> Refutation | None:
    """`kept` is the coach's view of what was played, which led to `now`. None if no card can be shown to matter."""
    found = _refutation(known, judge, best, kept, now)
    if not found or not found.cause or _can_be_seen(found.cause, now):
        return found
    # The harm is done by the coach's later moves, which the player is not shown and so could not check.
    return None if found.evidence is Evidence.TRIALS and not found.cards else found._replace(cause=None, saved=0)


def _can_be_seen(cause: Cause, now: Knowledge) -> bool:
    """Whether the harm shows on the table straight after the mistake."""
    _, buried, near, left = _places(now, now.position)
    (card,) = numbers_of([cause.card], now.base)
    match cause.harm:
        case Harm.COVERED | Harm.WRONG_TWIN:
            return card in buried
        case Harm.SKIPPED:
            return card in left - near
        case Harm.TAKEN:
            return card not in left
        case Harm.HOME:
            return card in _home(now.position)


def _refutation(known: Knowledge, judge: Judge, best: Decision, kept: Decision, now: Knowledge) -> Refutation | None:
    if kept.aim is Aim.LOST:
        cause = next(_causes(known, known.whole, now.whole, _along(known.whole, best.steps[:_STEPS_OF_A_WIN])), None)
        if not now.is_complete:
            return Refutation(Evidence.STUCK, cause, (known.card(now.position[RESERVE][0]),))
        return Refutation(Evidence.NO_WIN, cause)
    if not best.end or not kept.end:
        return None
    if known.unseen_stock:
        waste, later = known.position[TALON], kept.end[TALON]
        if best.steps and later == waste and waste[-1] not in in_reach(known, kept.end):
            return Refutation(Evidence.PASSED, Cause(Harm.SKIPPED, known.card(waste[-1])))
    elif kept.steps:
        if found := by_next_card(known, judge, best.end, now.position):
            return found
        if found := by_next_card(known, judge, best.end, kept.end):
            return found._replace(evidence=Evidence.FOLLOW_UP)
    elif found := by_next_card(known, judge, best.end, kept.end):
        return found
    return _by_trials(known, judge, best.end, kept.end)


def by_next_card(known: Knowledge, judge: Judge, better: Position, worse: Position) -> Refutation | None:
    """None unless more cards are proved to stop the worse position than could possibly stop the better."""
    cards = list(dict.fromkeys(known.hidden))
    stops = [card for card in cards if _gets_past(judge, worse, card) is False]
    doubts = [card for card in cards if not _gets_past(judge, better, card)] if stops else []
    if len(stops) <= len(doubts):
        return None
    named = [card for card in stops if card not in doubts]
    rescues = (step for card in named for step in judge.playouts.steps(better, bytes([card])))
    cause = next(_causes(known, better, worse, rescues), None)
    return Refutation(Evidence.NEXT_CARD, cause, tuple(map(known.card, named)), len(stops), len(doubts))


def _gets_past(judge: Judge, position: Position, card: int) -> bool | None:
    """Whether the reserve can be played if this card is the next to turn up. None if the search gave up."""
    if judge.playouts.stopped_by(position, bytes([card])) is None:
        return True
    tableau, top, talon, waste, wanted = position
    plans, is_settled = find_way(judge.mover, (tableau, bytes([card]) + top, talon, waste, wanted), _PATIENCE)
    return bool(plans) if is_settled else None


def _by_trials(known: Knowledge, judge: Judge, better: Position, worse: Position) -> Refutation | None:
    """The reserve card that stops the worse position at least twice as often, and the card that most rescues use."""
    guesses, playouts = list(dict.fromkeys(judge.guesses(2 * judge.effort.guesses))), judge.playouts
    stopped_better, stopped_worse, used, rescues = Counter[int | None](), Counter[int | None](), Counter[Cause](), 0
    for guess in guesses:
        good, bad = judge.guessed(better, guess), judge.guessed(worse, guess)
        stopped_better[good_stop := playouts.stopped_by(*good)] += 1
        stopped_worse[bad_stop := playouts.stopped_by(*bad)] += 1
        if good_stop is None and bad_stop is not None:
            rescues += 1
            used.update(dict.fromkeys(_causes(known, better, worse, _until(bad_stop, playouts.steps(*good))), 1))
    telling = max(1, _TELLING_SHARE * len(guesses))
    cause, saved = next(iter(used.most_common(1)), (None, 0))
    found = Refutation(Evidence.TRIALS, None, games=len(guesses))
    if saved >= max(telling, rescues / 2):
        found = found._replace(cause=cause, saved=saved)
    if known.unseen_stock:  # a guess put the card in the reserve, so naming it would tell a guess as a fact
        stuck, stuck_anyway = (len(guesses) - stops[None] for stops in (stopped_worse, stopped_better))
        is_telling = stuck - stuck_anyway >= telling
        return found._replace(evidence=Evidence.FIRST_PASS, worse=stuck, better=stuck_anyway) if is_telling else None
    for card, more in (stopped_worse - stopped_better).most_common():
        if card is not None and more >= max(telling, stopped_better[card]):
            return found._replace(cards=(known.card(card),), worse=stopped_worse[card], better=stopped_better[card])
    return found if found.cause else None


def _until(card: int, steps: Iterable[tuple[Position, Step]]) -> Iterator[tuple[Position, Step]]:
    """As far as the step that plays this card off the reserve."""
    met = False
    for position, step in steps:
        if met and position[RESERVE][0] != card:
            return
        met = position[RESERVE][0] == card
        yield position, step


def _along(start: Position, steps: Sequence[Step]) -> Iterator[tuple[Position, Step]]:
    return zip(accumulate(steps, after, initial=start), steps, strict=False)


def _causes(
    known: Knowledge, better: Position, worse: Position, steps: Iterable[tuple[Position, Step]]
) -> Iterator[Cause]:
    """The cards that these steps from the better position build on or move, and that the worse has put out of use."""
    (free, covered, drawable, talon), (tops, buried, near, left) = _places(known, better), _places(known, worse)
    twins, gone_home = first_twins(known.variant), _home(worse) - _home(better)
    for position, step in steps:
        for card, is_built_on in ((footing(position, step), True), (step[CARD], False)):
            if card is None:
                continue
            if card in buried and card not in covered:
                has_twin = card in free and any(twins[card] == twins[other] for other in tops & covered)
                yield Cause(Harm.WRONG_TWIN if has_twin else Harm.COVERED, known.card(card))
            elif card in left - near and card not in talon - drawable:
                yield Cause(Harm.SKIPPED, known.card(card))
            elif card in gone_home and is_built_on:
                yield Cause(Harm.HOME, known.card(card))
            elif card in talon - left and not is_built_on and from_talon(step) and card not in gone_home:
                yield Cause(Harm.TAKEN, known.card(card))


def _places(known: Knowledge, position: Position) -> tuple[set[int], set[int], set[int], set[int]]:
    """The cards that top a pile, those covered in one, those that draws reach, and all of the talon's."""
    tops, talon = {pile[-1] for pile in position[TABLEAU] if pile}, position[TALON]
    return tops, set(b"".join(position[TABLEAU])) - tops, in_reach(known, position), set(talon)


def _home(position: Position) -> Counter[int]:
    return Counter(card for wanted in position[WANTED] for card in range(wanted % 4, wanted, 4))
