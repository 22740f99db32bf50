import pytest

from bot.coach.judge import QUICK
from bot.coach.review import weighing


@pytest.fixture(autouse=True)
def _quick_reviews(monkeypatch):
    monkeypatch.setattr(weighing, "effort_for", lambda variant: QUICK._replace(plans=4, playouts=40))
    monkeypatch.setattr(weighing, "_GUESSES", 24)
