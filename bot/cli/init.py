"""`canfield init`: gives a host who installed with pip the files that a checkout has."""

import os
from pathlib import Path

from bot.cli.exits import FAILED, fail
from bot.store.files import OWNER_ONLY
from bot.store.revisions import PROJECT_FILES

_FILES = {
    ".env": (".env.example", "Paste your bot's token after DISCORD_TOKEN=."),
    "canfield.service": ("deploy/canfield.service", "With systemd, it keeps the bot running."),
}


def write_starting_files() -> None:
    for name, (template, advice) in _FILES.items():
        try:
            with open(name, "xb", opener=_for_owner_only) as file:
                file.write((PROJECT_FILES / template).read_bytes())
            print(f"Wrote {name}. {advice}")
        except FileExistsError:
            print(f"{name} is here already, and was left as it is.")
        except OSError as error:
            fail(f"Can't write {Path(name).absolute()}: {error.strerror}.", FAILED)


def _for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, OWNER_ONLY)  # .env will hold the token
