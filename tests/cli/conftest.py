import pytest
from typer.testing import CliRunner

from bot.cli.app import app


@pytest.fixture
def canfield(monkeypatch, sqlite_file):
    monkeypatch.setenv("DATABASE_URL", str(sqlite_file))
    monkeypatch.setattr("bot.cli.play.start_logging", lambda *_: None)  # it would keep the runner's stream
    return lambda *arguments, typed="": CliRunner().invoke(
        app, list(map(str, arguments)), typed, catch_exceptions=False
    )
