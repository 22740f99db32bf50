"""Stand-ins for the coach's judgement, so that a test of its words doesn't depend on how it is tuned."""

from bot.coach.decision import Aim, Decision
from bot.engine.history import read_line
from bot.search.cards import numbers_of
from bot.search.lines import steps_in


def give_plan(monkeypatch, line):
    """From now on, the coach's plan to the next card is this line, and it is surer of it than of any other."""

    def decide(position, judge):
        steps = tuple(steps_in(position, read_line(line)))
        return Decision(Aim.NEXT_CARD, steps, 0.999, position.after(*steps))

    monkeypatch.setattr("bot.coach.advice.decide", decide)


def frown_on_sending_home(monkeypatch, card):
    """The coach now looks through the stock first, and its chance falls from 90% to 60% once `card` is home."""

    def chance(judge, position):
        (number,) = numbers_of([card], position.base)
        return 0.6 if any(wanted > number and wanted % 4 == number % 4 for wanted in position.wanted) else 0.9

    monkeypatch.setattr("bot.coach.decision.looking_is_free", lambda _: True)
    monkeypatch.setattr("bot.coach.judge.Judge.chance", chance)
    monkeypatch.setattr(
        "bot.coach.judge.Judge.is_clearly_better", lambda judge, one, other: judge.chance(one) > judge.chance(other)
    )
