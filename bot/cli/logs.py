"""Logging to standard error, with secrets blanked out of messages and tracebacks alike."""

import logging
import re
from contextlib import suppress
from urllib.parse import quote

from bot.cli.settings import Settings
from bot.search.native import COMPILED, NOT_COMPILED
from bot.store.address import libpq_options, read_address
from bot.store.errors import UnusableDatabase

_HIDDEN = "[hidden]"
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/[0-9]+/)[^/\s?'\"]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        # Only whole words are hidden, or a short password would also blank out parts of ordinary words.
        words = "|".join(map(re.escape, sorted(secrets, key=len, reverse=True)))
        self._secret = re.compile(rf"(?<![A-Za-z0-9])(?:{words})(?![A-Za-z0-9])") if secrets else None

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", super().format(record))
        return self._secret.sub(_HIDDEN, text) if self._secret else text


def secrets_of(settings: Settings) -> list[str]:
    secrets = [each.get_secret_value() for each in (settings.discord_token, settings.discord_client_secret) if each]
    with suppress(UnusableDatabase):  # an address that can't be read is refused without being logged
        options = libpq_options(read_address(settings.database))
        passwords = [value for name, value in options.items() if name.endswith(("password", "secret"))]
        secrets += [*passwords, *(quote(password, safe="") for password in passwords)]
    return list(filter(None, secrets))


def start_logging(settings: Settings, level: str | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets_of(settings)))
    wanted = logging.getLevelNamesMapping()[(level or settings.log_level).upper()]
    # Libraries stop at INFO: their debug logs hold whole payloads, with people's messages and tokens.
    logging.basicConfig(level=max(wanted, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(wanted)
    logging.getLogger("alembic").setLevel(max(wanted, logging.WARNING))
    if not COMPILED:
        logging.getLogger("bot.search").warning(NOT_COMPILED)
