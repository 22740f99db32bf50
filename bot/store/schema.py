"""The tables. A change here needs a new revision in migrations/. Times are milliseconds since 1970, UTC."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

from bot.preferences import SETTINGS

metadata = MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"},
)


def _player_key() -> Column[int]:
    return Column("player", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def _only(condition: str) -> dict[str, Any]:
    """Makes an index partial.

    An ordinary unfinished game is in none of these indexes, so they don't slow a move down.
    """
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


_AIDS = ("peeked", "helped")

players = Table(
    "players",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    # Settings. NULL is the default, which a later release may change.
    *(Column(setting.name, Text) for setting in SETTINGS),
    Column("name", Text),  # their account's display name, for rivals who share no server with them
    Column("locale", Text),  # the last locale seen, for text commands, which come without one
    Column("knows_corner", Boolean),  # has been told why a King goes on an Ace
)

games = Table(
    "games",
    metadata,
    _player_key(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("variant", Text, nullable=False),
    Column("mode", Text, nullable=False),  # the name of its Mode
    Column("grade", Text),
    Column("status", Text, nullable=False),
    Column("slot", Text),  # set while unfinished: what a new game would replace
    Column("recency", BigInteger),  # The highest is the player's current game. A side table has NULL.
    Column("day", Date),  # set on the ranked attempt at a daily deal
    Column("sealed_until", BigInteger),
    Column("guild", BigInteger),  # the last server it was played in
    Column("dealt_at", BigInteger, nullable=False),
    Column("played_at", BigInteger),  # NULL until the first move
    Column("ended_at", BigInteger),
    Column("active_ms", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("home", Integer, nullable=False),
    Column("peeked", Boolean, nullable=False),
    Column("helped", Boolean, nullable=False),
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
    Column("unanswered", Text),  # the typed commands behind the latest moves, until an answer has arrived
    Column("advice", Text, nullable=False, server_default=""),  # the coach's plan
    Column("review", Text, nullable=False, server_default=""),
    Column("race", BigInteger),
    # The starting position, if the game doesn't start from a deal. If no deal is behind it, `cards` is empty.
    Column("position", Text),
    # The moves that its variant counts: card moves, or all moves.
    Column("scored_moves", Integer, nullable=False, server_default="0"),
    Column("kept_draws", Integer, nullable=False, server_default="0"),  # how many of those are draws that were undone
    Column("par", Integer),  # in scored moves
    Column("points", Integer),  # what a daily scored; NULL unless it was played and finished on its own day
    Column("aid", Text),  # why `helped` is set, if not for help that was asked for
    # True after any undo, while `peeked` is set only by an undo that took back a turned-up card.
    Column("any_undo", Boolean, nullable=False, server_default=false()),
    Column("deadline", BigInteger),  # when it is stopped if it is still unfinished, as a daily or a race is
    Column("on_record", Boolean, nullable=False, server_default=true()),  # False for a side table, such as a puzzle's
    Column("past_day", Date),  # set on a daily's deal that is played after its day, off the boards
    Index("one_unfinished_game", "player", "slot", unique=True),
    Index("one_daily_attempt", "player", "variant", "day", unique=True),
    Index("games_by_recency", "player", "recency"),
    Index("games_by_result", "player", "variant", "status"),
    Index("one_race_game", "race", "player", unique=True, **_only("race IS NOT NULL")),
    # These two indexes hold every column that the boards read, so a board never has to open the games' long rows.
    Index(
        "best_wins",
        *(
            "player",
            "variant",
            "scored_moves",
            "moves",
            "active_ms",
            "ended_at",
            *_AIDS,
            "mode",
            "day",
            "sealed_until",
        ),
        *("number", "status"),
        **_only("status = 'won'"),
    ),
    Index(
        "scored_dailies",
        *("player", "variant", "day", "points", "status", "home", "scored_moves", "card_moves", "moves", "active_ms"),
        *(*_AIDS, "sealed_until", "number"),
        **_only("points IS NOT NULL"),
    ),
)

ON_RECORD = games.c.on_record

focus = Table(
    "focus",
    metadata,
    _player_key(),
    Column("game", Integer),
    Column("page", Text),
    Column("labels", Text, nullable=False),  # JSON
)

# Links to the touch table, and its sessions.
tokens = Table(
    "passes",  # the export has this name too
    metadata,
    Column("digest", Text, primary_key=True),  # the hash of the secret, which itself is never saved
    Column("player", BigInteger, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("guild", BigInteger),
    Column("locale", Text, nullable=False),
    Column("name", Text),
    Column("name_here", Text),
    Column("opens", Text, nullable=False),
    Index("passes_by_player", "player"),
    Index("passes_by_expiry", "expires_at"),
)

# Try my deal: each row says that a game is a try at the deal of a rival's game.
tries = Table(
    "challenges",  # the export has this name too
    metadata,
    Column("player", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("rival", BigInteger, nullable=False),
    Column("rival_number", Integer, nullable=False),
    Column("told", Boolean),  # the deal's owner has been shown how this try ended
    ForeignKeyConstraint(("player", "number"), ("games.player", "games.number"), ondelete="CASCADE"),
    ForeignKeyConstraint(("rival", "rival_number"), ("games.player", "games.number"), ondelete="CASCADE"),
    Index("challenges_by_rival", "rival", "rival_number"),
)

# How often someone had tried a rival's deal when they deleted their data. It goes when the rival's game does.
deleted_tries = Table(
    "deleted_tries",
    metadata,
    Column("rival", BigInteger, primary_key=True),
    Column("rival_number", Integer, primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    ForeignKeyConstraint(("rival", "rival_number"), ("games.player", "games.number"), ondelete="CASCADE"),
)


def _questions(name: str, *, several: bool) -> Table:
    return Table(
        name,
        metadata,
        _player_key(),
        Column("id", Integer, nullable=False, primary_key=several, autoincrement=False),
        Column("command", Text, nullable=False),
        Column("game", Integer),
        Column("version", Integer),
        Column("asked_at", BigInteger, nullable=False),
        Column("asked_in", Text),  # the front end and channel where a typed answer counts; NULL if only buttons do
    )


questions = _questions("questions", several=False)  # each player's latest question, which a typed yes answers
# Older questions about the same position, whose buttons still work.
earlier_questions = _questions("earlier_questions", several=True)

members = Table(
    "members",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    _player_key(),
    Column("name", Text),  # as this server shows it
    Column("played_at", BigInteger),  # when they last took a game up or opened a board here
    Column("joined_at", BigInteger),  # the time of their first move here; NULL means before any board closed
    Index("members_by_player", "player"),
)

# A period when a member was off the boards. A board that closed during it never lists them.
absences = Table(
    "absences",
    metadata,
    _player_key(),
    Column("guild", BigInteger, primary_key=True),  # the server they had left, or 0 if they had left all leaderboards
    Column("began_at", BigInteger, primary_key=True),
    Column("ended_at", BigInteger),
)

# The figures that hold a place on a closed board for someone who has deleted their data.
nameless_rows = Table(
    "nameless_rows",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("day", Date, primary_key=True),  # the board's first day
    Column("id", BigInteger, primary_key=True),
    Column("status", Text),
    *(Column(name, Integer) for name in ("points", "home", "scored_moves", "card_moves", "moves")),
    Column("active_ms", BigInteger),
    *(Column(name, Boolean) for name in _AIDS),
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
    Column("par", Integer),  # NULL for a deal from before there were pars
    Column("par_line", Text),  # Par's game. An older deal has none, and its par is in card moves.
    Column("old_rule", Boolean),  # set by a migration on the days whose boards keep an earlier order
)

# Hashes of what a player had used today when they deleted their data. They are dropped when that day ends.
used_today = Table(
    "used_today",
    metadata,
    Column("day", Date, primary_key=True),
    Column("hash", Text, primary_key=True),
)

servers = Table(
    "servers",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("language", Text),  # chosen in /setup
    Column("locale", Text),  # Discord's, as last seen
    Column("play_channels", Text),  # ids, with spaces between; NULL is everywhere
    Column("post_channel", BigInteger),
    Column("post_hour", Integer),
    Column("post_due", BigInteger),  # NULL while there is none, or it has been given up on
    Column("post_unsure", Boolean),  # A try at sending began, and it isn't known whether the post arrived.
    Column("post_refusals", Integer),
    Column("posted_day", Date),
    Column("posted_in", BigInteger),
    Column("posted_message", BigInteger),  # NULL once it can't be edited
    Column("posted_at", BigInteger),  # when it was sent or last edited
    Column("posted_played", Integer),
    Column("posted_won", Integer),
    Column("without_bot", Boolean),  # The server installed only the commands.
    Column("post_zone", Text),  # an IANA name; NULL is UTC
    Index("servers_by_post_due", "post_due"),
)

strikes = Table(
    "strikes",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    _player_key(),
    Column("number", Integer, primary_key=True),  # the struck game's number, or 0 if the whole member is struck
    Index("strikes_by_player", "player"),
)

# Hashes of struck members who deleted their data, kept until they play there again or are put back.
# A struck nameless row has its id here.
strike_hashes = Table(
    "strike_hashes",
    metadata,
    Column("guild", BigInteger, primary_key=True),
    Column("hash", Text, primary_key=True),
)

# Races and challenges. A challenge has two racers, starts when it is sent, and lasts a day.
races = Table(
    "races",
    metadata,
    # It is random, so only the race's buttons know it.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild", BigInteger),
    Column("locale", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("code", Text),
    Column("cards", Text, nullable=False),
    Column("minutes", Integer, nullable=False),
    Column("started_at", BigInteger),
    # The time by which it must start, and once started, the time when it ends.
    Column("deadline", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("winner", Integer),  # the winner's seat, so that the result outlasts the player's data
    Column("channel", BigInteger),  # NULL where the bot can't reach it
    Column("message", BigInteger),  # NULL once it is gone, or can't be edited
    Column("shown", BigInteger),  # a checksum of what that message was last made to say
    Column("due", BigInteger),  # when to look at it next; NULL when there is no more to do
    Column("tied", Text),  # the seats that were level with the winner, with spaces between
    Column("by_count", Boolean),  # the runner-up had as many cards home
    Column("is_challenge", Boolean, nullable=False, server_default=false()),
    Column("called_off_by", Integer),  # the seat of the player who declined or withdrew a challenge
    Column("announced", Boolean),  # A challenge's result is posted. False while it isn't known whether it arrived.
    Index("races_by_due", "due"),
)

racers = Table(
    "racers",
    metadata,
    Column("race", BigInteger, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    _player_key(),
    Column("seat", Integer, nullable=False),  # in order of joining; the lowest starts the race
    Index("racers_by_player", "player"),
)

# This row of `players` is no person. It owns the games that a whole channel plays.
EVERYONE = -1

shared_tables = Table(
    "shared_tables",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # the number of its game
    Column("guild", BigInteger),
    Column("played_in", BigInteger, nullable=False),  # its channel
    Column("locale", Text, nullable=False),
    *(Column(name, BigInteger) for name in ("channel", "message", "shown", "due")),  # see store/live_messages.py
    Index("shared_tables_by_guild", "guild", "played_in"),
    Index("shared_tables_by_due", "due"),
)

shared_players = Table(
    "shared_players",
    metadata,
    Column("game", Integer, ForeignKey("shared_tables.id", ondelete="CASCADE"), primary_key=True),
    _player_key(),
    Column("name", Text),  # as the channel shows it
    Column("is_starter", Boolean),
    Column("seen_at", BigInteger, nullable=False),  # when they last used the table from its channel
    Index("shared_players_by_player", "player"),
)

# Each move, undo and question to the coach at a shared table. A turn outlasts its player's data, without the player.
shared_turns = Table(
    "shared_turns",
    metadata,
    Column("game", Integer, ForeignKey("shared_tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", BigInteger, ForeignKey("players.id", ondelete="SET NULL")),
    Column("kind", Text, nullable=False),
    Column("line", Integer),  # a move's line in the game's log, from 0; NULL once it is undone
    Column("turned_up", Integer, nullable=False),
    Column("sent_home", Integer, nullable=False),
    Column("taken_at", BigInteger, nullable=False),
    Index("shared_turns_by_player", "player"),
)


def _rating() -> list[Column[float]]:
    return [Column(name, Double, nullable=False) for name in ("value", "deviation", "volatility")]


# The puzzles that anyone has been given, apart from players' own mistakes.
puzzles = Table(
    "puzzles", metadata, Column("id", Text, primary_key=True), *_rating(), Column("text", Text, nullable=False)
)

puzzle_ratings = Table("puzzle_ratings", metadata, _player_key(), *_rating(), Column("rated", Integer, nullable=False))

puzzle_attempts = Table(
    "puzzle_attempts",
    metadata,
    _player_key(),
    Column("puzzle", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("themes", Text),
    Column("wish", Text),
    Column("day", Date),  # set for a daily puzzle
    Column("given_at", BigInteger, nullable=False),  # For a mistake, this is when its cards stop being secret.
    Column("ended_at", BigInteger),  # when the last try that counted ended
    Column("tries", Integer, nullable=False),
    Column("solved_on", Integer),  # the try that solved it, if that try counted
    Column("place", Integer),  # its position among the player's rated results, from 1
    Column("rating", Integer),  # the player's rating after it
    Column("change", Integer),
    Column("due_at", BigInteger),  # when a mistake comes back; NULL once it is solved
    Column("own_text", Text),  # a mistake's puzzle
)

# A daily puzzle comes round again after a year, and its attempt then starts afresh. These rows last, for streaks.
solved_dailies = Table(
    "solved_dailies",
    metadata,
    _player_key(),
    Column("day", Date, primary_key=True),
    Column("solved_on", Integer, nullable=False),  # which try
    Column("solved_at", BigInteger, nullable=False),
)

sprints = Table(
    "sprints",
    metadata,
    _player_key(),
    Column("started_at", BigInteger, primary_key=True),
    Column("tried", Integer, nullable=False),  # puzzles that were solved, missed or skipped
    Column("solved", Integer, nullable=False),
)
