"""The commands and their flags. Each command imports its own libraries when it runs, so that all start quickly."""

import asyncio
import io
import math
import sys
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.env_file import BadSettings
from bot.cli.exits import (
    BAD_USAGE,
    FAILED,
    NEEDS_FIXING,
    explaining_database_errors,
    explaining_output_errors,
    fail,
    stand_in_for_closed_streams,
)
from bot.cli.settings import Settings, load_settings
from bot.engine.variants import VARIANTS

_HOW_TO_CONNECT = """\
To play in Discord, create a bot at https://discord.com/developers/applications and copy its token.
Put DISCORD_TOKEN=<token> in a file named .env in this folder.
Run this again and open the invite link that it prints. Until then, here is a game in the terminal."""

# Typer's pretty tracebacks print local variables, which could include the token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
db = typer.Typer(help="Back up, restore or move the database.", no_args_is_help=True)
app.add_typer(db, name="db")


def main() -> None:
    stand_in_for_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # suits must survive a Windows pipe
    with explaining_output_errors():
        app(prog_name="canfield")


def _settings() -> Settings:
    try:
        return load_settings()
    except BadSettings as error:
        fail(error, NEEDS_FIXING)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context, show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Canfield solitaire. With no command: serve Discord if DISCORD_TOKEN is set, or else play here."""
    if show_version:
        print(version("canfield"))
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if _settings().discord_token:
        serve()
    else:
        print(_HOW_TO_CONNECT)
        play()


@app.command()
def init() -> None:
    """Write .env, with every setting explained, and a systemd service file into this folder."""
    from bot.cli.init import write_starting_files

    write_starting_files()


@app.command()
def serve() -> None:
    """Migrate the database and run the Discord bot."""
    from bot.cli import serve as command

    command.serve(_settings())


@app.command()
def play(
    variant: Annotated[str | None, typer.Option(metavar="ID", help=f"One of: {', '.join(VARIANTS)}.")] = None,
    deal: Annotated[str | None, typer.Option(help="Start this deal: a deal code, or a whole deck.")] = None,
    image: Annotated[Path | None, typer.Option(help="Rewrite this PNG after each command.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Write a JSON line for each line read.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Let --deal replace an unfinished game.")] = False,
) -> None:
    """Play in the terminal. Resumes your last game, or deals one."""
    from bot.cli import play as command

    command.play(_settings(), variant, deal, image, json, yes)


@app.command()
def web(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8052 if it is free. 0 picks one.")
    ] = None,
) -> None:
    """Play in your browser, with cards to tap and drag. The games are the terminal's."""
    from bot.cli import web as command

    command.web(_settings(), port)


@app.command()
def solve(
    file: Annotated[str, typer.Argument(help='JSON lines of {"variant", "deck"}; - is standard input.')] = "-",
    seconds: Annotated[float, typer.Option(help="CPU time for each deal.")] = 1.0,
) -> None:
    """Decide deals, and print a short winning line for each that has one."""
    from bot.cli.solve import solve_all

    if not 0 < seconds < math.inf:
        fail("--seconds must be a number above 0.", BAD_USAGE)
    try:
        source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115  # closed just below
    except OSError as error:
        fail(f"Can't read {file}: {error.strerror}.", BAD_USAGE)
    with source:
        if not solve_all(source, seconds):
            raise typer.Exit(FAILED)


@app.command()
def doctor(
    online: Annotated[bool, typer.Option("--online", help="Also ask Discord about the token and commands.")] = False,
) -> None:
    """Check the settings, database, disk, backups, renderer and solver. Changes nothing."""
    from bot.cli.doctor import examine

    if not asyncio.run(examine(online=online)):
        raise typer.Exit(FAILED)


@app.command()
def demo(port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0) -> None:
    """Try the bot in a simulated Discord, in your browser. Needs no token."""
    if not find_spec("simcord"):
        fail("The demo needs its simulator. In the project's folder, run: pip install '.[demo]'", NEEDS_FIXING)
    from bot.cli import demo as command

    with suppress(KeyboardInterrupt):
        asyncio.run(command.demo(port))


@db.command()
def backup(
    target: Annotated[Path | None, typer.Argument(help="A new file, or a folder. Default: beside it.")] = None,
) -> None:
    """Take a consistent copy of the SQLite database. Safe while the bot runs."""
    from bot.cli.database import named_file, sqlite_file
    from bot.store.backup import back_up

    with explaining_database_errors():
        print(back_up(sqlite_file(_settings().database), target and named_file(target)))


@db.command()
def restore(backup: Annotated[Path, typer.Argument(help="The backup to put in place.")]) -> None:
    """Replace the SQLite database with a backup, keeping a copy of what it replaces. Stop the bot first."""
    from bot.cli.database import named_file, sqlite_file
    from bot.store.backup import restore as put_back

    with explaining_database_errors():
        kept = put_back(named_file(backup), sqlite_file(_settings().database))
    print(f"Restored {backup}.{f' What it replaced is kept as {kept}.' if kept else ''}")


@db.command()
def copy(
    addresses: Annotated[list[str], typer.Argument(metavar="[SOURCE] TARGET", help="SOURCE defaults to DATABASE_URL.")],
) -> None:
    """Copy everything into an empty database, such as PostgreSQL, and verify it. Stop the bot first."""
    from bot.cli import database

    if len(addresses) > 2:
        fail("Give one address, the target, or two: the source and the target.", BAD_USAGE)
    source, target = addresses if len(addresses) == 2 else (_settings().database, addresses[0])
    with explaining_database_errors():
        asyncio.run(database.copy(source, target))
