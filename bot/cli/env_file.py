"""Reads `.env`. A mistake in it stops the program, because a default in its place could open the wrong database."""

import io
import logging
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv import dotenv_values

logging.getLogger("dotenv").setLevel(logging.ERROR)  # it warns of lines that it skips; `_mistakes` reports those

_NAME = re.compile(r"[A-Z_][A-Z0-9_-]*")
_VARIABLE = re.compile(r"\$\{(\w+)(:-[^}]*)?\}")  # ${NAME}, or ${NAME:-default}


class BadSettings(Exception):
    """The message names the setting or the line. It never repeats a value, which may be a secret."""


def read_env_file(path: Path, settings: Collection[str]) -> dict[str, str | None]:
    """The values that the file gives to those settings. Names may be in any letter case."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeError:
        raise BadSettings(f"{path} isn't UTF-8 text. Save it again, with UTF-8 as its encoding.") from None
    except OSError as error:
        raise BadSettings(f"Can't read {path}: {error.strerror}.") from None
    if mistakes := [f"{path}, line {number}: {mistake}." for number, mistake in _mistakes(text, settings)]:
        raise BadSettings("\n".join(mistakes))
    values = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): value for name, value in values.items() if name.upper() in settings}


def _mistakes(text: str, settings: Collection[str]) -> Iterator[tuple[int, str]]:
    """The number of each wrong line, and what is wrong with it."""
    variables = {name for name, _ in _VARIABLE.findall(text)}
    earlier: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        key, value = next(iter(dotenv_values(stream=io.StringIO(line), interpolate=False).items()), ("", None))
        name = key.upper()
        if value is None or not _NAME.fullmatch(name):
            yield number, "it can't be read. Write NAME=value in UTF-8, with nothing before it, and close any quotes"
        elif name not in settings and key not in variables:
            yield number, f"there is no setting called {name}. The settings are {', '.join(settings)}"
        elif joined := next((each for each in settings if f"{each}=" in value.upper()), None):
            yield number, f"{joined} is read as part of the value of {name}. Give it a line of its own"
        elif re.search(r"[\0-\x1f]", value) or (re.match(r"\\[^\\]", value) and "\\\\" in line):
            yield number, f"the quotes in {name} change the meaning of a \\. Leave them out"
        elif any(not default and each not in earlier | os.environ for each, default in _VARIABLE.findall(value)):
            yield number, f"{name} uses a ${{variable}} that isn't set"
        elif not value and any(given for each, given in earlier.items() if each.upper() == name):
            yield number, f"it empties {name}, which an earlier line set. Remove one of the two lines"
        earlier[key] = value or ""
