"""`canfield play`."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from rich.console import Console

from bot.cli.exits import BAD_USAGE, explaining_database_errors, fail
from bot.cli.logs import start_logging
from bot.cli.settings import Settings
from bot.engine.errors import Refusal
from bot.notation.options import read_options
from bot.notation.spelling import tidy
from bot.notation.verbs import VERBS
from bot.play.wiring import open_service
from bot.terminal.reading import lines_of
from bot.terminal.screens import ColourScreen, JsonScreen
from bot.terminal.session import CannotStart, Session


def play(settings: Settings, variant: str | None, deal: str | None, image: Path | None, json: bool, yes: bool) -> None:
    start_logging(settings, "warning")
    if image and (image.is_dir() or not image.parent.is_dir()):
        fail(f"Can't write a picture to {image}. Name a file in a folder that exists.", BAD_USAGE)
    try:
        variant = variant and read_options(VERBS["rules"], tidy(variant))["variant"]
    except (Refusal, KeyError):
        fail(f"--variant takes one of: {', '.join(VERBS['rules'].options[0].choices)}.", BAD_USAGE)
    screen = JsonScreen() if json else ColourScreen(Console(highlight=False))
    # The loop runs only during a command, so waiting for a line is plain blocking input and Ctrl-C just works.
    with explaining_database_errors(), asyncio.Runner() as runner:
        stack = AsyncExitStack()
        service = runner.run(stack.enter_async_context(open_service(settings.database))).service
        session = Session(lambda request, command: runner.run(service.run(request, command)), screen, image)
        try:
            session.start(variant, deal, lambda question: yes or _agrees(question))
            session.play(_prompted_lines() if sys.stdin.isatty() and not json else lines_of(sys.stdin.buffer))
        except CannotStart as error:
            fail(error, BAD_USAGE)
        except (KeyboardInterrupt, EOFError):
            print(file=sys.stderr)
        finally:
            runner.run(stack.aclose())


def _agrees(question: str) -> bool:
    if not sys.stdin.isatty():
        raise CannotStart(f"{question} Add --yes to agree, or leave out --deal to resume it.")
    print(f"{question} [yes/no] ", end="", file=sys.stderr, flush=True)
    return tidy(input()) in ("y", "yes")


def _prompted_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  # importing it gives `input` history and editing, where there is one
    print("Type a move, `help` or `quit`.")
    while True:
        yield input("> ")
