"""When someone counts as a member of a server. Discord would tell us only with a privileged intent."""

from typing import Any

from sqlalchemy import ColumnElement, case

from bot.store.schema import members

GONE_AFTER_MS = 60 * 86_400_000

Time = int | ColumnElement[int]


def seen_at(now: int) -> dict[str, Any]:
    """The changes to their row. Someone who was long gone joins anew."""
    was_gone = members.c.played_at < now - GONE_AFTER_MS
    return {"played_at": now, "joined_at": case((was_gone, now), else_=members.c.joined_at)}


def joined_before(closes: Time) -> ColumnElement[bool]:
    """A day or week that is over can't be entered with results from elsewhere."""
    return members.c.joined_at.is_(None) | (members.c.joined_at < closes)


def seen_since(moment: Time) -> ColumnElement[bool]:
    return members.c.played_at.is_(None) | (members.c.played_at >= moment)
