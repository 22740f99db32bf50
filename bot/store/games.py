"""Loading and saving games. A change is written only if the game is still at the version that was loaded."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Executable, Row, bindparam, case, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.engine.cards import read_cards, write_cards
from bot.engine.deals import Deal
from bot.engine.errors import Refusal
from bot.engine.history import History, SavedHistory
from bot.engine.likeness import looks_like
from bot.engine.variants import VARIANTS, Variant
from bot.preferences import Names, Preferences
from bot.store.database import Database
from bot.store.errors import Conflict, DamagedGame
from bot.store.players import PREFERENCE_COLUMNS, add_player
from bot.store.prepared import Prepared, Values
from bot.store.records import Game, Origin, Status
from bot.store.schema import challenges, dailies, games, members, players
from bot.store.servers.presence import seen_at

_PLAIN_FIELDS = [field.name for field in fields(Game) if field.name != "history"]
_CHANGING_FIELDS = (
    "status",
    "guild",
    "played_at",
    "ended_at",
    "active_ms",
    "used_undo",
    "plan",
    "advice",
    "unanswered",
)

# Statements on the path of every press are built and compiled once.
_LOADED = (*_PLAIN_FIELDS, "variant", "code", "cards", *SavedHistory._fields)
_OWNED = select(*games.c[_LOADED], *PREFERENCE_COLUMNS).join(players).where(games.c.player == bindparam("owner"))
_NUMBERED = Prepared(_OWNED.where(games.c.number == bindparam("game")))
_IN_SLOT = Prepared(_OWNED.where(games.c.slot == bindparam("slot")))
_BY_RECENCY = _OWNED.where(games.c.recency.is_not(None)).order_by(games.c.recency.desc())
_CURRENT = Prepared(_BY_RECENCY.limit(1))
_RUNNING = select(*games.c["number", "cards", "race", "sealed_until"]).where(
    games.c.player == bindparam("owner"), games.c.slot.is_not(None)
)
_others = games.alias("others")
_NEXT_RECENCY = (
    select(func.coalesce(func.max(_others.c.recency), 0) + 1).where(_others.c.player == bindparam("owner"))
).scalar_subquery()
_THIS_GAME = (games.c.player == bindparam("owner"), games.c.number == bindparam("game"))
_ONE = update(games).where(*_THIS_GAME)
_UNCHANGED = _ONE.where(games.c.version == bindparam("loaded_version"))
_ADD = games.insert().values(recency=_NEXT_RECENCY)
_MAKE_CURRENT = Prepared(_ONE.values(recency=_NEXT_RECENCY))
# Help is noted without a new version, so a save must not wipe out a mark that came after its game was loaded.
_SAVE = Prepared(_UNCHANGED.values(recency=_NEXT_RECENCY, used_solver=or_(games.c.used_solver, bindparam("assisted"))))
_ANSWERED = Prepared(_UNCHANGED.values(unanswered=None))


class LoadedGame(NamedTuple):
    """A game, and the settings it is shown with."""

    game: Game
    preferences: Preferences


class Games:
    """Methods that load raise DamagedGame; methods that change raise Conflict."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def current(self, player: int) -> LoadedGame | None:
        return await self._first(_CURRENT, player)

    async def numbered(self, player: int, number: int) -> LoadedGame | None:
        return await self._first(_NUMBERED, player, game=number) if number < 2**31 and player < 2**63 else None

    async def in_slot(self, player: int, slot: str) -> LoadedGame | None:
        return await self._first(_IN_SLOT, player, slot=slot)

    async def daily_attempt(self, player: int, variant: Variant, day: date) -> LoadedGame | None:
        return await self._first(_OWNED.where(games.c.variant == variant.id, games.c.day == day), player)

    async def in_race(self, player: int, race: int) -> LoadedGame | None:
        return await self._first(_OWNED.where(games.c.race == race), player)

    async def _first(self, query: Executable | Prepared, player: int, **values: int | str) -> LoadedGame | None:
        row = await self._database.first(query, {"owner": player, **values})
        return LoadedGame(_read_game(row), Preferences.read(row)) if row else None

    async def raw(self, player: int, batch: int = 200) -> AsyncIterator[dict[str, Any]]:
        """Every game as it is stored, damaged or not."""
        first = query = select(games).where(games.c.player == player).order_by(games.c.number).limit(batch)
        while rows := await self._database.rows(query):
            for row in rows:
                yield row._asdict()
            query = first.where(games.c.number > rows[-1].number)

    async def has_won(self, player: int) -> bool:
        won = select(games.c.number).where(games.c.player == player, games.c.status == Status.WON)
        return bool(await self._database.rows(won.limit(1)))

    async def running_decks(self, player: int) -> set[str]:
        query = select(games.c.cards).where(games.c.player == player, games.c.slot.is_not(None))
        return {row.cards for row in await self._database.rows(query)}

    async def copies_a_race(self, player: int, deal: Deal, now: int) -> bool:
        """Whether these are, in effect, the cards of a race that the player is running."""
        twins = _twins(await self._database.rows(_RUNNING, {"owner": player}), deal)
        return any(twin.race and now < twin.sealed_until for twin in twins)

    async def make_current(self, game: Game) -> None:
        await self._database.write(_MAKE_CURRENT, _key(game))

    async def save(self, game: Game, guild: int | None = None, names: Names | None = None) -> Game:
        """Store a changed game, if nothing else has changed it since it was loaded. `guild` is where it was played."""
        if guild is None or (guild == game.guild and game.playing):
            if not await self._database.write(_SAVE, _changes(game)):
                raise Conflict
        else:
            game = replace(game, guild=guild)
            async with self._database.transaction() as connection:
                await _save(connection, game)
                now, name = game.ended_at or game.played_at or 0, {"name": names.here} if names else {}
                first = {"guild": guild, "player": game.player, "played_at": now, "joined_at": now, **name}
                joined, latest = self._database.insert(members).values(first), seen_at(now) | name
                await connection.execute(joined.on_conflict_do_update(index_elements=["guild", "player"], set_=latest))
        return replace(game, version=game.version + 1)

    async def note_help(self, game: Game) -> None:
        """Store what a hint or the coach changed. No card moved, so its version, buttons and questions all stay."""
        changes = {
            "loaded_version": game.version,
            "assisted": game.used_solver,
            "plan": game.plan,
            "advice": game.advice,
        }
        if not await self._database.write(_SAVE, _key(game) | changes):
            raise Conflict

    async def note_answered(self, player: int, number: int, version: int) -> None:
        await self._database.write(_ANSWERED, {"owner": player, "game": number, "loaded_version": version})

    async def add(
        self, game: Game, *, ending: Game | None = None, rival: Game | None = None, names: Names | None = None
    ) -> Game:
        """Store a new game, in one transaction with the end of the one it replaces."""
        deal = game.deal
        cards = write_cards(deal.deck)
        async with self._database.transaction() as connection:
            await add_player(self._database, connection, game.player)
            if names:
                await connection.execute(update(players).where(players.c.id == game.player).values(name=names.account))
            if ending:
                await _save(connection, ending)
            # Practising a deal shows its cards, so a running game of the same deal is no longer unaided.
            running = await connection.execute(_RUNNING, {"owner": game.player})
            for twin in _twins(running.all(), deal):
                await connection.execute(_ONE.values(used_solver=True), {"owner": game.player, "game": twin.number})
            last = await connection.scalar(select(func.max(games.c.number)).where(games.c.player == game.player))
            # Versions start at random, so that a button left over from deleted data matches no later game.
            game = replace(game, number=(last or 0) + 1, version=secrets.randbelow(2**30))
            row = {name: getattr(game, name) for name in _PLAIN_FIELDS} | _progress(game)
            row |= {"variant": deal.variant.id, "code": deal.code, "cards": cards}
            await connection.execute(_ADD, row | {"owner": game.player})
            if rival:
                link = {"player": game.player, "number": game.number, "rival": rival.player}
                await connection.execute(challenges.insert().values(**link, rival_number=rival.number))
        return game

    async def save_review(self, game: Game, review: str, accuracy: int | None) -> None:
        """The game itself is unchanged, so its version, and so its buttons, stay good."""
        await self._database.write(_ONE.values(review=review, accuracy=accuracy), _key(game))

    async def review(self, game: Game) -> str:
        rows = await self._database.rows(select(games.c.review).where(*_THIS_GAME), _key(game))
        return rows[0].review if rows else ""

    async def note_shared(self, game: Game, channel: int) -> bool:
        """False if its summary has been posted in that channel already."""
        before = func.coalesce(games.c.shared_in, " ")
        first_time = _ONE.where(~before.contains(f" {channel} ")).values(shared_in=before + f"{channel} ")
        return bool(await self._database.write(first_time, _key(game)))

    async def forget_shared(self, game: Game, channel: int) -> None:
        await self._database.write(
            _ONE.values(shared_in=func.replace(games.c.shared_in, f" {channel} ", " ")), _key(game)
        )

    async def set_aside(self, player: int, number: int) -> None:
        """Keep a damaged game's row, but out of the way. One that has a result keeps it."""
        status = case((games.c.slot.is_not(None), Status.DAMAGED.value), else_=games.c.status)
        await self._database.write(
            _ONE.values(status=status, slot=None, recency=None), {"owner": player, "game": number}
        )

    async def daily_deal(self, variant: Variant, day: date) -> Deal | None:
        rows = await self._database.rows(select(dailies).where(dailies.c.day == day, dailies.c.variant == variant.id))
        return Deal(variant, read_cards(rows[0].cards), rows[0].code) if rows else None

    async def propose_daily(self, deal: Deal, day: date, par: int | None = None) -> None:
        """The first proposal for a day stands, whichever process made it."""
        row = {"day": day, "variant": deal.variant.id, "code": deal.code, "cards": write_cards(deal.deck), "par": par}
        await self._database.write(self._database.insert(dailies).values(row).on_conflict_do_nothing())


async def _save(connection: AsyncConnection, game: Game) -> None:
    if not (await connection.execute(_SAVE.statement, _changes(game))).rowcount:
        raise Conflict


def _twins(running: Sequence[Row[*tuple[Any, ...]]], deal: Deal) -> list[Row[*tuple[Any, ...]]]:
    twins = []
    for row in running:
        with suppress(ValueError, LookupError, Refusal):  # a damaged game is set aside when it is next opened
            if looks_like(deal.variant, deal.deck, read_cards(str(row.cards))):
                twins.append(row)
    return twins


def _key(game: Game) -> dict[str, int]:
    return {"owner": game.player, "game": game.number}


def _progress(game: Game) -> dict[str, Any]:
    saved = game.history.save()
    figures = {"moves": game.history.move_count, "card_moves": saved.card_moves, "home": game.history.table.home}
    return saved._asdict() | figures | {"slot": game.slot if game.playing else None}


def _changes(game: Game) -> dict[str, Any]:
    key = _key(game) | {"loaded_version": game.version, "version": game.version + 1, "assisted": game.used_solver}
    return key | _progress(game) | {name: getattr(game, name) for name in _CHANGING_FIELDS}


def _read_game(saved: Values) -> Game:
    try:
        deal = Deal(VARIANTS[saved["variant"]], read_cards(saved["cards"]), saved["code"])
        history = History.load(deal, SavedHistory(saved["log"], saved["undone"], str(saved["cache"])))
        values = {name: saved[name] for name in _PLAIN_FIELDS}
        values.update(origin=Origin(saved["origin"]), status=Status(saved["status"]))
        return Game(history=history, **values)
    except (ValueError, LookupError, TypeError, AttributeError, Refusal) as error:
        raise DamagedGame(saved["player"], saved["number"]) from error
