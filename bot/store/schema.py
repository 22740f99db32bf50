"""The tables. A change here needs a new revision in migrations/. Times are milliseconds since 1970, UTC."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

from bot.preferences import SETTINGS

metadata = MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"},
)


def _player_key() -> Column[int]:
    return Column("player", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


players = Table(
    "players",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    # Settings. NULL is the default, which a later release may change.
    *(Column(setting.name, Text) for setting in SETTINGS),
    Column("name", Text),  # their account's display name, for rivals who share no server with them
    Column("locale", Text),  # the last one seen, for text commands, which carry none
    Column("knows_corner", Boolean),  # has been told why a King goes on an Ace
)

games = Table(
    "games",
    metadata,
    _player_key(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("variant", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("grade", Text),
    Column("status", Text, nullable=False),
    Column("slot", Text),  # set while unfinished: what a new game would replace
    Column("recency", BigInteger),  # the player's highest is their current game
    Column("day", Date),  # set on the ranked attempt at a daily deal
    Column("sealed_until", BigInteger),
    Column("guild", BigInteger),  # the last server it was played in
    Column("dealt_at", BigInteger, nullable=False),
    Column("played_at", BigInteger),  # NULL until the first move
    Column("ended_at", BigInteger),
    Column("active_ms", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("home", Integer, nullable=False),
    Column("used_undo", Boolean, nullable=False),
    Column("used_solver", Boolean, nullable=False),
    # Long text comes last, so that SQLite reads the figures above without touching it.
    Column("code", Text),
    Column("cards", Text, nullable=False),
    Column("plan", Text, nullable=False),  # the winning line that hints are following
    Column("cache", Text, nullable=False),
    Column("undone", Text, nullable=False),
    Column("log", Text, nullable=False),
    Column("card_moves", Integer),  # moves that aren't draws; NULL in old games other than dailies
    Column("accuracy", Integer),  # 0 to 100, once reviewed
    Column("shared_in", Text),  # the channels that its summary was posted in
    Column("unanswered", Text),  # the typed command that made the last move, until its answer is known to have arrived
    Column("advice", Text, nullable=False, server_default=""),  # the coach's plan
    Column("review", Text, nullable=False, server_default=""),
    Index("one_unfinished_game", "player", "slot", unique=True),
    Index("one_daily_attempt", "player", "variant", "day", unique=True),
    Index("games_by_recency", "player", "recency"),
    Index("games_by_result", "player", "variant", "status"),
)

challenges = Table(
    "challenges",
    metadata,
    Column("player", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("rival", BigInteger, nullable=False),
    Column("rival_number", Integer, nullable=False),
    ForeignKeyConstraint(("player", "number"), ("games.player", "games.number"), ondelete="CASCADE"),
    ForeignKeyConstraint(("rival", "rival_number"), ("games.player", "games.number"), ondelete="CASCADE"),
    Index("challenges_by_rival", "rival", "rival_number"),
)

questions = Table(
    "questions",
    metadata,
    _player_key(),
    Column("id", Integer, nullable=False),
    Column("command", Text, nullable=False),
    Column("game", Integer),
    Column("version", Integer),
    Column("asked_at", BigInteger, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    _player_key(),
    Column("name", Text),  # as this server shows it
    Column("played_at", BigInteger),  # when they last took a game up here
    Index("members_by_player", "player"),
)

live_tables = Table(
    "live_tables",
    metadata,
    _player_key(),
    Column("channel", BigInteger, primary_key=True),
    Column("message", BigInteger, nullable=False),
    Column("game", Integer, nullable=False),
    Column("ephemeral", Boolean, nullable=False),
)

dailies = Table(
    "dailies",
    metadata,
    Column("day", Date, primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("cards", Text, nullable=False),
)
