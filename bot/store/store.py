"""The store, with one attribute for each group of queries."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from bot.store.database import BUSY_SECONDS, Database
from bot.store.files import in_use
from bot.store.games import Games
from bot.store.messages import Messages
from bot.store.migrate import migrate
from bot.store.player_state import PlayerStates
from bot.store.players import Players
from bot.store.puzzles import Puzzles
from bot.store.results import Results
from bot.store.servers.dailies import Dailies
from bot.store.servers.members import Members
from bot.store.servers.posts import Posts
from bot.store.servers.puzzle_board import PuzzleBoard
from bot.store.servers.races import Races
from bot.store.servers.settings import Servers
from bot.store.servers.shared_tables import SharedTables
from bot.store.servers.standings import Standings
from bot.store.servers.strikes import Strikes
from bot.store.servers.tries import Tries
from bot.store.servers.used_today import UsedToday
from bot.store.sprints import Sprints
from bot.store.tokens import Tokens


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.games = Games(database)
        self.states = PlayerStates(database)
        self.messages = Messages(database)
        self.players = Players(database)
        self.tokens = Tokens(database)
        self.results = Results(database)
        self.puzzles = Puzzles(database)
        self.sprints = Sprints(database)
        self.servers = Servers(database)
        self.members = Members(database)
        self.puzzle_board = PuzzleBoard(database)
        self.standings = Standings(database)
        self.posts = Posts(database)
        self.strikes = Strikes(database)
        self.dailies = Dailies(database)
        self.used_today = UsedToday(database)
        self.shared_tables = SharedTables(database)
        self.races = Races(database)
        self.tries = Tries(database)


@asynccontextmanager
async def open_store(address: str, busy_seconds: float = BUSY_SECONDS) -> AsyncIterator[Store]:
    """Open a database, creating or migrating it first if need be."""
    database = Database(address, busy_seconds)
    try:
        with in_use(database.path) if database.path else nullcontext():
            await migrate(database)
            await database.erase_traces()  # in case a crash came just after a deletion
            yield Store(database)
    finally:
        await database.close()
