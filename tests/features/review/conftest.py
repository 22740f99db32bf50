import pytest

from bot.coach.judge import Effort


@pytest.fixture(autouse=True)
def _quick_judge(monkeypatch):
    monkeypatch.setattr("bot.coach.judge.effort_for", lambda variant: Effort(6, 80, 24))
