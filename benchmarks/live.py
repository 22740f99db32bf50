"""The real bot process, on a database of its own, for the benchmarks that go over the wire."""

from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.store import open_store
from tests.rigs.fake_discord import FakeDiscord
from tests.rigs.records import add_dailies
from tests.rigs.wire import ROOT, serving

# Not the system's temporary folder, which may be in memory, where a commit costs nothing.
SCRATCH = ROOT / "build"
SETTLE_SECONDS = 1  # for what the bot does just after it connects, such as its backup


@asynccontextmanager
async def scratch_folder():
    SCRATCH.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=SCRATCH) as folder:
        yield Path(folder)


@asynccontextmanager
async def live_bot(prepare=None, dailies_found=True, **settings):
    """Yields the stand-in and the process. `prepare` fills the store first."""
    async with scratch_folder() as folder, FakeDiscord() as fake:
        async with open_store(str(folder / "games.db")) as store:
            if dailies_found:  # as on any host after its first minutes
                await add_dailies(store)
            if prepare:
                await prepare(store)
        fake.keeps_calls = False
        async with serving(fake, folder / "games.db", folder / "bot.log", **settings) as process:
            yield fake, process
        if "Traceback" in (log := (folder / "bot.log").read_text()):
            raise RuntimeError(f"The bot logged an error:\n{log[-3000:]}")


def seconds_to_answer(exchange):
    return exchange.ack.at - exchange.sent_at
