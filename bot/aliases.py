"""Keeps released import paths and names working. Nothing in the project uses them."""

import sys
from collections import namedtuple
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType, SimpleNamespace
from typing import Any

# Old to new: a `module`, a `module:name`, a `module:Class.field` or a `module:function.argument`.
# Names are listed under their module's new path.
ALIASES = {
    "bot.chat.recent": "bot.play.recent",
    "bot.engine.stuck": "bot.solver.stuck",
    "bot.notation.steps": "bot.notation.grammar",
    "bot.play.analysis": "bot.play.coaching.analysis",
    "bot.play.coach": "bot.play.coaching.hint",
    "bot.play.controls": "bot.play.display.controls",
    "bot.play.days": "bot.play.calendar",
    "bot.play.offers": "bot.play.display.offers",
    "bot.play.starting": "bot.play.games.begin",
    "bot.play.suggestions": "bot.play.display.autocomplete",
    "bot.play.tables": "bot.play.display.table",
    "bot.chat.custom_ids:Place": "bot.chat.custom_ids:Destination",
    "bot.engine.rules:wanted_on": "bot.retired:wanted_on",
    "bot.notation.commands:Step": "bot.notation.commands:TypedStep",
    "bot.notation.describe:counted": "bot.retired:counted",
    "bot.notation.perform:MOST_DEEDS_TOLD": "bot.notation.narration:MOST_DEEDS_TOLD",
    "bot.notation.perform:narrate": "bot.retired:narrate",
    "bot.play.replies:Exhibit": "bot.play.replies:Attachment",
    "bot.render.words:ALT_TEXT_LIMIT": "bot.chat.limits:ALT_TEXT_LIMIT",
    "bot.store.games:Seat": "bot.store.games:LoadedGame",
    "bot.store.players:read_preferences": "bot.retired:read_preferences",
    "bot.store.records:Preferences": "bot.preferences:Preferences",
    "bot.chat.custom_ids:CustomId.place": "destination",
    "bot.chat.messages:Draft.exhibit": "attachment",
    "bot.play.display.table:show.seat": "loaded",
    "bot.play.display.table:show.turn": "context",
    "bot.play.games.begin:fresh_game.turn": "context",
    "bot.play.replies:Reply.exhibit": "attachment",
    "bot.play.replies:Request.heads_up": "before_reply",
}
# Released as a named tuple of these, and still usable as one whatever settings are added.
_PREFERENCES = "bot.preferences"
_PreferencesTuple = namedtuple("_PreferencesTuple", "tables deck contrast display deals leaderboards")
_TABLE = "bot.play.display.table"
_EXTENDED = {old.partition(":")[0] for old in ALIASES if ":" in old} | {_PREFERENCES}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name in ALIASES:
            return ModuleSpec(name, _MovedModule())
        spec = PathFinder.find_spec(name, path) if name in _EXTENDED else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(ALIASES[module.__name__])


class _WithOldNames(SourceFileLoader):
    """Adds them from outside, so that mypy still rejects an old name in the project."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)

        def old_name(name: str) -> object:
            if new := ALIASES.get(f"{self.name}:{name}"):
                return resolve_name(new)
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = old_name
        for old, new in ALIASES.items():
            owner, _, field = old.removeprefix(f"{self.name}:").partition(".")
            if old.startswith(f"{self.name}:") and field:
                _keep_field(module, owner, field, new)
        if self.name == _PREFERENCES:
            _keep_as_tuple(module.Preferences)
        if self.name == _TABLE:
            vars(module)["show"] = _taking_a_bare_context(module.show)


def _keep_field(module: ModuleType, name: str, old: str, new: str) -> None:
    owner = getattr(module, name)
    if isinstance(owner, type):
        setattr(owner, old, property(attrgetter(new)))
        name = "__new__" if issubclass(owner, tuple) else "__init__"
    else:
        owner = module
    function = getattr(owner, name)

    @wraps(function)
    def by_either_name(*positional: object, **named: object) -> object:
        if old in named:
            named[new] = named.pop(old)
        return function(*positional, **named)

    setattr(owner, name, by_either_name)


def _taking_a_bare_context(show: Callable[..., object]) -> Callable[..., object]:
    """As released, `show` needed no workers, so a few fields could stand in for its context."""

    @wraps(show)
    def either(*positional: object, **named: object) -> object:
        if positional and isinstance(bare := positional[0], SimpleNamespace):
            positional = (SimpleNamespace(compute=resolve_name("asyncio:to_thread"), **vars(bare)), *positional[1:])
        return show(*positional, **named)

    return either


def _keep_as_tuple(owner: Any) -> None:
    released = attrgetter(*_PreferencesTuple._fields)
    owner._fields, owner._replace = _PreferencesTuple._fields, replace
    for method in ("__iter__", "__len__", "__getitem__", "_asdict"):
        setattr(
            owner, method, lambda self, *rest, call=method: getattr(_PreferencesTuple(*released(self)), call)(*rest)
        )
