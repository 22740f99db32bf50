import pytest

from bot.coach.judge import Effort


@pytest.fixture(autouse=True)
def _quick_judge(monkeypatch):
    monkeypatch.setattr("bot.coach.judge.EFFORT", Effort(6, 600, 20, 60))
