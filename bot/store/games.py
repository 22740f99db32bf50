"""Loading and saving games. A change is written only if the game is still at the version that was loaded."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import nullcontext
from dataclasses import fields, replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, case, delete, exists, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.cards import read_cards, write_cards
from bot.engine.deals import Deal
from bot.engine.errors import Refusal
from bot.engine.history import History, SavedHistory
from bot.engine.position import StartingPosition, read_position, write_position
from bot.engine.variants import VARIANTS, Variant
from bot.preferences import Names
from bot.store.copies import with_same_cards
from bot.store.database import Database, Values
from bot.store.errors import Conflict, DamagedGame
from bot.store.players import add_player, set_focus
from bot.store.records import Aid, Game, Status
from bot.store.schema import ON_RECORD, focus, games, tries
from bot.store.servers.members import note_played

# Players see their games' numbers, so side tables are numbered far above those and leave no gaps in them.
_FIRST_SIDE_NUMBER = 1_000_000_000
_PLAIN_FIELDS = [field.name for field in fields(Game) if field.name not in ("history", "keys", "slot")]
_CHANGING_FIELDS = (
    "status",
    "guild",
    "played_at",
    "ended_at",
    "active_ms",
    "peeked",
    "any_undo",
    "plan",
    "advice",
    "kept_draws",
    "aid",
)
GAME_COLUMNS = games.c[
    (*_PLAIN_FIELDS, "unanswered", "slot", "variant", "code", "cards", "position", *SavedHistory._fields)
]

# The statements that every press uses are built once, here.
_OWNED = select(*GAME_COLUMNS).where(games.c.player == bindparam("owner"))
_NUMBERED = _OWNED.where(games.c.number == bindparam("game"))
_IN_SLOT = _OWNED.where(games.c.slot == bindparam("slot"))
_DAILY_ATTEMPT = _OWNED.where(games.c.variant == bindparam("variant"), games.c.day == bindparam("day"))
_CURRENT = _OWNED.where(games.c.recency.is_not(None)).order_by(games.c.recency.desc()).limit(1)
_RUNNING = select(*games.c["number", "cards", "mode", "peeked", "helped"]).where(
    games.c.player == bindparam("owner"), games.c.slot.is_not(None), ON_RECORD
)
_RUNNING_PAST_DEADLINE = select(games.c.number).where(
    games.c.player == bindparam("owner"), games.c.slot.is_not(None), games.c.deadline <= bindparam("now")
)
_others = games.alias("others")
_NEXT_RECENCY = (
    select(func.coalesce(func.max(_others.c.recency), 0) + 1).where(_others.c.player == bindparam("owner"))
).scalar_subquery()
_THIS_GAME = (games.c.player == bindparam("owner"), games.c.number == bindparam("game"))
_ONE = update(games).where(*_THIS_GAME)
_ADD_SIDE = games.insert().values(on_record=False)
_ADD = games.insert().values(recency=_NEXT_RECENCY)
_SIDES = (games.c.player == bindparam("owner"), ~ON_RECORD)
_SIDE_OF_MODE = select(games.c.number).where(*_SIDES, games.c.mode == bindparam("mode"))
_DROP = delete(games).where(*_THIS_GAME)
_LAST_NUMBER = select(func.max(games.c.number)).where(games.c.player == bindparam("owner"), ON_RECORD)
_LAST_SIDE = select(func.max(games.c.number)).where(*_SIDES)
MAKE_CURRENT = _ONE.where(ON_RECORD).values(recency=_NEXT_RECENCY)
# Help is saved without a new version. So a save must not clear `helped` if that was set after its game was loaded.
_SAVE = _ONE.where(games.c.version == bindparam("loaded_version")).values(
    helped=or_(games.c.helped, bindparam("assisted"))
)
_AIDED = _ONE.where(~games.c.helped).values(helped=True)
_link = tries.c
_IS_A_TRY = exists().where(_link.player == games.c.player, _link.number == games.c.number)
_WAS_TRIED = exists().where(_link.rival == games.c.player, _link.rival_number == games.c.number)
# A game that ended without a move is deleted, unless it used up an attempt at a shared deal.
_DEAD = delete(games).where(
    games.c.player == bindparam("owner"),
    games.c.played_at.is_(None),
    games.c.ended_at.is_not(None),
    games.c.day.is_(None),
    games.c.race.is_(None),
    ON_RECORD,
    ~_IS_A_TRY,
    ~_WAS_TRIED,
)

Transaction = AsyncConnection
Write = Callable[
    [Transaction, Game], Awaitable[None]
]  # writes something about a game, in the transaction that saves it


class Copy(NamedTuple):
    """An unfinished game that has the same cards as some deal."""

    number: int
    mode: str
    assisted: bool


class Census(NamedTuple):
    games: int
    running: int  # unfinished games, whose cards are secret only until they end
    embargoed: int


class Games:
    """Methods that load raise DamagedGame; methods that change raise Conflict."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def current(self, player: int) -> Game | None:
        """The last game on the record that the player had on show."""
        return await self._first(_CURRENT, player)

    async def has_current(self, player: int) -> bool:
        """Whether `current` would find a game. The game isn't read, so a damaged save raises nothing here."""
        return bool(await self._database.first(_CURRENT, {"owner": player}))

    async def numbered(self, player: int, number: int) -> Game | None:
        return await self._first(_NUMBERED, player, game=number) if number < 2**31 and player < 2**63 else None

    async def in_slot(self, player: int, slot: str) -> Game | None:
        return await self._first(_IN_SLOT, player, slot=slot)

    async def daily_attempt(self, player: int, variant: Variant, day: date) -> Game | None:
        return await self._first(_DAILY_ATTEMPT, player, variant=variant.id, day=day)

    async def overdue(self, player: int, now: int) -> list[int]:
        """The numbers of the unfinished games whose deadline has passed."""
        rows = await self._database.rows(_RUNNING_PAST_DEADLINE, {"owner": player, "now": now})
        return [row.number for row in rows]

    async def _first(self, query: Executable, player: int, **values: object) -> Game | None:
        row = await self._database.first(query, {"owner": player, **values})
        return read_game(row) if row else None

    async def census(self, player: int, now: int) -> Census:
        embargoed = func.coalesce(games.c.sealed_until, 0) > now
        counts = (
            func.count().filter(ON_RECORD),
            func.count().filter(games.c.slot.is_not(None), ~embargoed),
            func.count().filter(embargoed),
        )
        return Census(*(await self._database.rows(select(*counts).where(games.c.player == player)))[0])

    async def raw(self, player: int, batch: int = 200) -> AsyncIterator[dict[str, Any]]:
        """Every game as it is stored, damaged or not."""
        first = query = select(games).where(games.c.player == player).order_by(games.c.number).limit(batch)
        while rows := await self._database.rows(query):
            for row in rows:
                yield row._asdict()
            query = first.where(games.c.number > rows[-1].number)

    async def has_won(self, player: int) -> bool:
        won = select(games.c.number).where(games.c.player == player, games.c.status == Status.WON, ON_RECORD)
        return bool(await self._database.rows(won.limit(1)))

    async def running_decks(self, player: int) -> set[str]:
        query = select(games.c.cards).where(games.c.player == player, games.c.slot.is_not(None))
        return {row.cards for row in await self._database.rows(query)}

    async def running_copies(self, player: int, deal: Deal | None) -> list[Copy]:
        rows = with_same_cards(await self._database.rows(_RUNNING, {"owner": player}), deal)
        return [Copy(row.number, row.mode, row.peeked or row.helped) for row in rows]

    async def note_cards_shown(self, player: int, deal: Deal | None, aid: Aid, transaction: Transaction) -> None:
        """Make the player's running games of these cards assisted."""
        running = (await transaction.execute(_RUNNING, {"owner": player})).all() if deal else []
        for twin in with_same_cards(running, deal):
            await transaction.execute(_AIDED, {"owner": player, "game": twin.number, "aid": aid})

    async def save(
        self, game: Game, guild: int | None = None, names: Names | None = None, write: Write | None = None
    ) -> Game:
        """Store a changed game, if nothing else has changed it since it was loaded.

        `guild` is the server where it was played. `write` is its mode's way to save more than the game's row.
        """
        if game.playing and not write and guild in (None, game.guild):
            if not await self._database.write(_SAVE, _changes(game)):
                raise Conflict
            return replace(game, version=game.version + 1)
        game = replace(game, guild=guild or game.guild)
        async with self._database.transaction() as connection:
            if guild:
                await note_played(
                    self._database, connection, guild, game.player, names, game.ended_at or game.played_at or 0
                )
            await (write or self.write)(connection, game)
        return replace(game, version=game.version + 1)

    async def write(self, transaction: Transaction, game: Game) -> None:
        if not (await transaction.execute(_SAVE, _changes(game))).rowcount:
            raise Conflict

    async def note_help(self, game: Game, transaction: Transaction | None = None) -> None:
        """Save what a hint or the coach changed.

        No card moved, so the version stays, and buttons and questions still work.
        """
        changes = {
            "loaded_version": game.version,
            "assisted": game.helped,
            "plan": game.plan,
            "advice": game.advice,
        }
        async with nullcontext(transaction) if transaction else self._database.transaction() as connection:
            if not (await connection.execute(_SAVE, _key(game) | changes)).rowcount:
                raise Conflict

    async def add(
        self,
        game: Game,
        *,
        on_record: bool = True,
        end_replaced: Callable[[Transaction], Awaitable[None]] | None = None,
        names: Names | None = None,
        also: Write | None = None,
    ) -> Game:
        """Store a new game and put it in focus, in one transaction with the end of the game that it replaces."""
        owner = {"owner": game.player}
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, game.player, **({"name": names.account} if names else {}))
            if end_replaced:
                await end_replaced(connection)
            # Practising a deal shows its cards, so a running game of the same deal is no longer unaided.
            await self.note_cards_shown(game.player, game.history.deal, Aid.COPY, connection)
            number = await (_next_number if on_record else _side_number)(connection, game)
            game = await self.insert(connection, replace(game, number=number), on_record=on_record)
            if also:
                await also(connection, game)
            if on_record:
                await connection.execute(_DEAD, owner)
            await set_focus(self._database, connection, game.player, game=number, page=None, labels="[]")
        return game

    async def insert(self, transaction: Transaction, game: Game, *, on_record: bool = False) -> Game:
        """Write the row of a new game that already has its number."""
        # Versions start at random, so that a button left over from deleted data matches no later game.
        game = replace(game, version=secrets.randbelow(2**30))
        row = {name: getattr(game, name) for name in _PLAIN_FIELDS} | _start(game) | _progress(game)
        await transaction.execute(_ADD if on_record else _ADD_SIDE, row | {"owner": game.player})
        return game

    async def save_review(self, game: Game, review: str, accuracy: int | None) -> None:
        """The game's version stays as it is, so its buttons still work."""
        await self._database.write(_ONE.values(review=review, accuracy=accuracy), _key(game))

    async def review(self, game: Game) -> str:
        rows = await self._database.rows(select(games.c.review).where(*_THIS_GAME), _key(game))
        return rows[0].review if rows else ""

    async def note_shared(self, game: Game, channel: int) -> bool:
        """Note that the game's result is being shared in that channel. False if it was shared there before."""
        before = func.coalesce(games.c.shared_in, " ")
        first_time = _ONE.where(~before.contains(f" {channel} ")).values(shared_in=before + f"{channel} ")
        return bool(await self._database.write(first_time, _key(game)))

    async def set_aside(self, player: int, number: int) -> None:
        """Take a damaged game out of play, but keep its row. If it had finished, it keeps its result."""
        status = case((games.c.slot.is_not(None), Status.DAMAGED.value), else_=games.c.status)
        async with self._database.transaction() as connection:
            await connection.execute(
                _ONE.values(status=status, slot=None, recency=None), {"owner": player, "game": number}
            )
            await connection.execute(delete(focus).where(focus.c.player == player, focus.c.game == number))


async def _next_number(connection: AsyncConnection, game: Game) -> int:
    last = await connection.scalar(_LAST_NUMBER, {"owner": game.player})
    return int(last or 0) + 1


async def _side_number(connection: AsyncConnection, game: Game) -> int:
    """The number for a new side table. It replaces the last side table of its mode, and takes over that number."""
    owner = {"owner": game.player}
    if earlier := await connection.scalar(_SIDE_OF_MODE, owner | {"mode": game.mode}):
        await connection.execute(_DROP, owner | {"game": earlier})
    return int(earlier or (await connection.scalar(_LAST_SIDE, owner) or _FIRST_SIDE_NUMBER) + 1)


def _key(game: Game) -> dict[str, int]:
    return {"owner": game.player, "game": game.number}


def _start(game: Game) -> dict[str, Any]:
    start, deal = game.history.start, game.history.deal
    return {
        "variant": game.variant.id,
        "code": deal.code if deal else None,
        "cards": write_cards(deal.deck if deal else ()),
        "position": write_position(start.table) if isinstance(start, StartingPosition) else None,
    }


def _progress(game: Game) -> dict[str, Any]:
    saved = game.history.save()
    figures = {"moves": game.history.move_count, "card_moves": saved.card_moves, "home": game.history.table.home}
    figures["scored_moves"] = game.scored_moves
    return saved._asdict() | figures | {"slot": game.slot or None, "unanswered": " ".join(game.keys) or None}


def _changes(game: Game) -> dict[str, Any]:
    key = _key(game) | {"loaded_version": game.version, "version": game.version + 1, "assisted": game.helped}
    return key | _progress(game) | {name: getattr(game, name) for name in _CHANGING_FIELDS}


def read_game(saved: Values) -> Game:
    try:
        deal = Deal(VARIANTS[saved["variant"]], read_cards(saved["cards"]), saved["code"])
        start = (
            StartingPosition(read_position(saved["position"]), deal if deal.deck else None)
            if saved["position"]
            else deal
        )
        history = History.load(start, SavedHistory(saved["log"], saved["undone"], str(saved["cache"])))
        values: dict[str, Any] = {name: saved[name] for name in _PLAIN_FIELDS} | {"status": Status(saved["status"])}
        return Game(
            history=history, keys=tuple((saved["unanswered"] or "").split()), slot=saved["slot"] or "", **values
        )
    except (ValueError, LookupError, TypeError, AttributeError, Refusal) as error:
        raise DamagedGame(saved["player"], saved["number"]) from error
