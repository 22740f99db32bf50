"""Reads `.env`, and refuses any slip that would leave a setting at its default, or change its value, in silence."""

import io
import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables

from bot.terminal.reading import lines_of

_NEAR, _MISSPELT = 0.8, 0.9
# Without this setting another database opens and every game seems gone, so even DB_URL is taken for a try at it.
_DATABASE, _NEAR_DATABASE = "DATABASE_URL", 0.6
_ANOTHER_NAME = re.compile(r"(DB|SQLITE|POSTGRES(QL)?)(_(URL|URI|PATH|FILE))?")


class BadSettings(Exception):
    """The message names the setting or the line, and never repeats a value."""


def read_env_file(path: Path, settings: Collection[str]) -> dict[str, str | None]:
    """The values of those settings that it names, in whatever letter case."""
    try:
        with path.open("rb") as file:
            text = "\n".join(lines_of(file, "strict"))
    except UnicodeError:
        raise BadSettings(f"{path} isn't readable text. Save it again as UTF-8.") from None
    except OSError as error:
        raise BadSettings(f"Can't read {path}: {error.strerror}.") from None
    if slips := [f"{path}, line {number}: {problem}." for number, problem in _slips_in(text, settings)]:
        raise BadSettings("\n".join(slips))
    values = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): value for name, value in values.items() if name.upper() in settings}


def _slips_in(text: str, settings: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each one's line number, and what is wrong. That never repeats the line, which may hold a secret."""
    lines = [line for line in parse_stream(io.StringIO(text)) if line.key or line.error]
    borrowed = {variable.name for line in lines for variable in _variables(line)}
    unset = set(settings) - {(line.key or "").upper() for line in lines if line.value}
    known: dict[str, str] = {}
    for line in lines:
        name, problem = (line.key or "").upper(), None
        if line.error or line.value is None or "\0" in name:
            problem = "it can't be read. Write NAME=value with nothing before it, and close any quotes"
        elif inside := next((each for each in settings if f"{each}=" in line.value.upper()), None):
            problem = f"{inside} is read as part of another value. Give it a line of its own, and close any quotes"
        elif name in settings:
            problem = _wrong_value(line, name, known)
        elif line.key not in borrowed and (meant := _meant(name, settings, unset)):
            problem = f"there is no setting of that name. Write {meant}, or remove the line"
        if problem:
            written = line.original.string  # with the blank lines before it
            yield line.original.line + written[: -len(written.lstrip())].count("\n"), problem
        known[line.key or ""] = line.value or ""


def _meant(name: str, settings: Collection[str], unset: Collection[str]) -> str | None:
    """Beside a setting that is there, only a misspelling counts: TEST_DATABASE_URL is another program's."""
    close = get_close_matches(name, settings, 1, _MISSPELT) or get_close_matches(name, unset, 1, _NEAR)
    if _DATABASE in unset and (
        _ANOTHER_NAME.fullmatch(name) or get_close_matches(name, [_DATABASE], 1, _NEAR_DATABASE)
    ):
        close.append(_DATABASE)
    return close[0] if close else None


def _wrong_value(line: Binding, name: str, known: dict[str, str]) -> str | None:
    value = line.value or ""
    lost_a_backslash = value.startswith("\\") and not value.startswith("\\\\") and "\\\\" in line.original.string
    if lost_a_backslash or any(character < " " for character in value):
        return f"the quotes in {name} turn a \\ into another character, or run past the line's end. Leave them out"
    if any(each.default is None and each.name not in known | dict(os.environ) for each in _variables(line)):
        return f"{name} uses a ${{variable}} that isn't set"
    if not value and any(earlier for key, earlier in known.items() if key.upper() == name):
        return f"it empties {name}, which an earlier line set. Remove one of the two"
    return None


def _variables(line: Binding) -> list[Variable]:
    return [part for part in parse_variables(line.value or "") if isinstance(part, Variable)]
