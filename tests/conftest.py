import asyncio
import os
import shutil
import subprocess
import sys
import uuid

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url, text

from bot.cli.settings import Settings
from bot.search.native import COMPILED
from bot.store.database import Database
from bot.store.store import open_store
from bot.text.catalogues import LOCALES
from tests.rigs import uncompiled
from tests.rigs.world import World

settings.register_profile("steady", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("steady")

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
BACKENDS = ["sqlite", *([pytest.param("postgres", marks=pytest.mark.postgres)] if POSTGRES else [])]


def pytest_configure(config):
    if not COMPILED:
        config.pluginmanager.register(uncompiled)
    if not hasattr(config, "workerinput"):  # so that a translator's last edit is what gets tested
        subprocess.run([sys.executable, "-m", "babel.messages.frontend", "-q", "compile", "-d", LOCALES], check=True)


@pytest.fixture(autouse=True)
def _away_from_real_settings(monkeypatch, tmp_path):
    """No test may meet the developer's own token, .env, language or saved games."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("DATABASE_URL", str(tmp_path / "default.db"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    async def create(path):
        async with open_store(str(path)):
            return path

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(create(tmp_path_factory.mktemp("template") / "empty.db"))


@pytest.fixture
def sqlite_file(migrated_file, tmp_path):
    return shutil.copy(migrated_file, tmp_path / "games.db")


@pytest.fixture(params=BACKENDS)
def empty_address(request, tmp_path):
    """A database with nothing in it, on each backend."""
    return str(tmp_path / "new.db") if request.param == "sqlite" else request.getfixturevalue("postgres_address")


@pytest.fixture
async def postgres_address():
    server, name = Database(POSTGRES, busy_seconds=60), f"test_{uuid.uuid4().hex}"
    await server.write(text(f"CREATE DATABASE {name}"))
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await server.write(text(f"DROP DATABASE {name} WITH (FORCE)"))
    await server.close()


@pytest.fixture
def address(empty_address, sqlite_file):
    return empty_address if "://" in empty_address else str(sqlite_file)


@pytest.fixture
async def world(address):
    async with open_store(address, busy_seconds=30) as store:
        yield World(store)


@pytest.fixture
def player(world):
    return world.player(7)
