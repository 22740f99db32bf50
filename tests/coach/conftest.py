import pytest

from bot.coach.judge import Effort


@pytest.fixture
def hasty(monkeypatch):
    """The same coach with less to spend, for what must hold however well it plays."""
    monkeypatch.setattr("bot.coach.judge.effort_for", lambda variant: Effort(2, 4, 4, 2, 5_000))
    monkeypatch.setattr("bot.coach.ending._BEAM_ROUNDS", 1)
    monkeypatch.setattr("bot.coach.traps._MOVES_LOOKED_AT", 0)
