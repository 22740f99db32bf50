"""`canfield play`: the game in a terminal."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import NoReturn

from rich.console import Console

from bot.cli.exits import BAD_USAGE, explaining_database_errors, fail
from bot.cli.lines import lines_of
from bot.cli.logs import start_logging
from bot.cli.settings import Settings
from bot.cli.wiring import open_service
from bot.engine.errors import Refusal
from bot.engine.variants import VARIANTS
from bot.notation.commands import Command
from bot.notation.options import read_options
from bot.notation.parser import parse
from bot.notation.spelling import tidy
from bot.notation.verbs import VERBS
from bot.terminal.printers import ColourPrinter, JsonPrinter
from bot.terminal.session import CannotStart, Session
from bot.text.catalogues import ENGLISH, system_locale
from bot.text.messages import Message, joined, msg, translate


def play(settings: Settings, variant: str | None, deal: str | None, image: Path | None, json: bool, yes: bool) -> None:
    start_logging(settings, "warning")
    locale = ENGLISH if json else system_locale()
    if image and (image.is_dir() or not image.parent.is_dir()):
        _stop(msg("Can't write a picture to {file}. Name a file in a folder that exists.", file=image), locale)
    try:
        variant = variant and read_options(VERBS["rules"], tidy(variant))["variant"]
    except (Refusal, KeyError):
        _stop(msg("--variant takes one of: {choices}.", choices=", ".join(VARIANTS)), locale)
    printer = JsonPrinter() if json else ColourPrinter(Console(highlight=False))
    # The loop runs only during a command, so waiting for a line is plain blocking input and Ctrl-C just works.
    with explaining_database_errors(), asyncio.Runner() as runner:
        stack = AsyncExitStack()
        service = runner.run(stack.enter_async_context(open_service(settings.database))).service
        session = Session(runner, service, printer, image, locale)
        try:
            session.start(variant, deal, lambda question: yes or _agrees(question, session.locale))
            session.play(
                _prompted_lines(session.locale) if sys.stdin.isatty() and not json else lines_of(sys.stdin.buffer)
            )
        except CannotStart as error:
            _stop(error.args[0], session.locale)
        except (KeyboardInterrupt, EOFError):
            print(file=sys.stderr)
        finally:
            runner.run(stack.aclose())


def _stop(why: Message, locale: str) -> NoReturn:
    fail(translate(why, locale), BAD_USAGE)


def _agrees(question: Message, locale: str) -> bool:
    if not sys.stdin.isatty():
        raise CannotStart(joined([question, msg("Add --yes to agree, or leave out --deal to resume it.")]))
    print(translate(joined([question, msg("Type `yes` or `no`.")]), locale), end=" ", file=sys.stderr, flush=True)
    with suppress(Refusal):
        answer = parse(input())
        return isinstance(answer, Command) and answer.verb == "yes"
    return False


def _prompted_lines(locale: str) -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  # importing it gives `input` history and editing, where there is one
    print(translate(msg("Type a move, `help` or `quit`."), locale))
    while True:
        yield input("> ")
