import pytest

from bot.coach.judge import Effort


@pytest.fixture
def hasty(monkeypatch):
    """The same coach with less to spend, for what must hold however well it plays."""
    monkeypatch.setattr("bot.coach.judge.EFFORT", Effort(2, 60, 4, 8))
    monkeypatch.setattr("bot.coach.traps._MOVES_LOOKED_AT", 0)
