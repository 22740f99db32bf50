"""Finished games written straight into the database, for tests and benchmarks that need many."""

from datetime import timedelta
from itertools import product

from bot.days import DAY_MS, day_number, day_of, now_ms, start_of
from bot.engine.deals import Deal
from bot.engine.history import read_line
from bot.engine.variants import VARIANTS
from bot.notation.verbs import DAILY_VARIANTS
from bot.store.schema import games, members, players
from tests.samples import deal_of, first_win

DECK = first_win("canfield")["deck"]


def finished_game(player, number, **changes):
    variant = changes.get("variant", "canfield")
    row = {
        "player": player, "number": number, "version": 1, "variant": variant, "mode": "winnable", "status": "won",
        "recency": number, "day": None, "dealt_at": 0, "played_at": 1, "ended_at": number, "active_ms": 60_000,
        "moves": 100, "home": VARIANTS[variant].cards, "peeked": False, "helped": False, "cards": DECK,
        "sealed_until": None, "card_moves": None, "plan": "", "cache": "", "undone": "", "log": "",
    }  # fmt: skip
    row |= {"scored_moves": changes.get("card_moves") or changes.get("moves", row["moves"])} | changes
    scored = row["home"] + (200 * 78 // row["scored_moves"] if row["status"] == "won" else 0)
    return {"points": scored if row["day"] else None} | row


async def add_games(store, rows, guild=None):
    database, owners = store.database, {row["player"] for row in rows}
    async with database.transaction() as connection:
        await connection.execute(database.insert(players).on_conflict_do_nothing(), [{"id": each} for each in owners])
        await connection.execute(games.insert(), rows)
        if guild:
            joined = [{"guild": guild, "player": each} for each in owners]
            await connection.execute(database.insert(members).on_conflict_do_nothing(), joined)


def finished_daily(player, day, **changes):
    """Won unaided at noon on its own day, in 78 card moves."""
    noon = start_of(day) + DAY_MS // 2
    daily = {"mode": "daily", "day": day, "sealed_until": noon + DAY_MS // 2, "ended_at": noon, "card_moves": 78}
    return finished_game(player, day_number(day), **daily | changes)


async def add_recorded_daily(store, day):
    """Canfield's first recorded win is its deal, and its par."""
    win = first_win("canfield")
    await store.dailies.propose(
        Deal(VARIANTS["canfield"], deal_of(win).deck, "CODE-0000-0000"), day, read_line(", ".join(win["line"]))
    )


def line_of_count(par):
    """Stands in for par's game, where only its count matters."""
    return read_line("move w f") * par


async def add_dailies(store):
    """Today's and tomorrow's by the real clock, so that a real process has none to search for."""
    for variant, later in product(DAILY_VARIANTS, (0, 1)):
        deal = Deal.random(VARIANTS[variant])
        await store.dailies.propose(deal, day_of(now_ms()) + timedelta(days=later))
