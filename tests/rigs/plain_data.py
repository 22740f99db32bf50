"""Sends a value through JSON. It takes only records of plain values, so a callback, a picture or a table fails."""

import dataclasses
import json
from datetime import date
from enum import Enum
from pkgutil import resolve_name

from bot.engine.deals import Deal
from bot.engine.table import Table
from bot.text.messages import Message

_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, frozenset, dict)}


def through_json(value):
    return _read(json.loads(json.dumps(_written(value))))


def _written(value):
    kind = type(value)
    name = f"{kind.__module__}:{kind.__qualname__}"
    assert kind not in (Table, Deal), "it holds face-down cards"
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is Message:
        return {"message": str(value), "of": _written(vars(value))}
    if kind is date:
        return {"date": value.isoformat()}
    if kind in _COLLECTIONS.values():
        return {"collection": kind.__name__, "of": [*map(_written, value.items() if kind is dict else value)]}
    if isinstance(value, Enum):
        return {"enum": name, "of": value.name}
    fields = value._fields if isinstance(value, tuple) else [field.name for field in dataclasses.fields(value)]
    return {"record": name, "of": [_written(getattr(value, field)) for field in fields]}


def _read(data):
    match data:
        case {"message": english, "of": parts}:
            vars(message := Message(english)).update(_read(parts))
            return message
        case {"date": day}:
            return date.fromisoformat(day)
        case {"collection": kind, "of": items}:
            return _COLLECTIONS[kind](map(_read, items))
        case {"enum": kind, "of": name}:
            return resolve_name(kind)[name]
        case {"record": kind, "of": fields}:
            return resolve_name(kind)(*map(_read, fields))
    return data
