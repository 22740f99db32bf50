import pytest

from bot.coach import advice, ending
from bot.coach.judge import Effort


@pytest.fixture
def hasty(monkeypatch):
    """The same coach with less to spend, for what must hold however well it plays."""
    monkeypatch.setattr(advice, "effort_for", lambda variant: Effort(2, 4, 5_000))
    monkeypatch.setattr(ending, "_BEAM_ROUNDS", 1)
    monkeypatch.setattr("bot.coach.judge._SURE", 2)
    monkeypatch.setattr("bot.coach.traps._MOVES_LOOKED_AT", 0)
    monkeypatch.setattr("bot.coach.first_pass._GUESSES", 8)
