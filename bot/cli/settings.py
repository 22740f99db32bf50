"""Every setting, from the environment or `.env`. `.env.example` explains each one."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.cli.env_file import BadSettings, read_env_file

ENV_FILE = Path(".env")
USUAL_WEB_PORT = 8052
# A name with a dot in it, or an IPv4 address. A bare word such as "false" is a slip, not a host.
_HOST = re.compile(r"localhost|(\w[\w-]*\.)+[^\W\d][\w-]+\.?|[0-9]{1,3}(\.[0-9]{1,3}){3}")
_WRAPPING = " \t\u00a0\u200b\ufeff\"'“”‘’"


def _default_database() -> SecretStr:
    return SecretStr(str(platformdirs.user_data_path("canfield", appauthor=False) / "canfield.db"))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True)

    discord_token: SecretStr | None = None
    database_url: SecretStr = Field(default_factory=_default_database)
    backups_kept: int = Field(default=7, ge=0, le=36_500)
    message_content: bool = False
    solver_workers: int = Field(default=4, ge=1, le=64)
    commands_per_second: int = Field(default=5, ge=0)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    public_url: str = ""
    web_port: int | None = Field(default=None, ge=1, le=65535)
    web_host: str = "127.0.0.1"
    discord_client_secret: SecretStr | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Pasting and word processors leave spaces and quotes around a value."""
        bare = {name: value.strip(_WRAPPING) if isinstance(value, str) else value for name, value in values.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _read_token(cls, value: str | None) -> str | None:
        token = value and value.removeprefix("Bot ")
        if token and not re.fullmatch("[!-~]+", token):
            raise ValueError("it holds a space or an odd character; copy the token again from the developer portal")
        return token

    @field_validator("public_url")
    @classmethod
    def _read_public_url(cls, value: str) -> str:
        if not value:
            return value
        url = urlsplit(value if "://" in value else f"https://{value}")
        if (
            url.scheme not in ("http", "https")
            or not _HOST.fullmatch(url.hostname or "")
            or url.port == 0
            or "//" in url.path
        ):
            raise ValueError("it must be an address such as https://cards.example.com")
        if url.query or url.fragment or "@" in url.netloc or re.search(r"[\s<>]", value):
            raise ValueError("it must be a plain address, with no spaces, no user name and nothing after ? or #")
        if url.scheme == "http" and url.hostname not in ("localhost", "127.0.0.1"):
            raise ValueError("it must start with https://, or anyone on the way could take over a player's session")
        return url.geturl().rstrip("/") + "/"  # the page's own addresses are relative to it

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, value: object) -> object:
        return re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_case(cls, value: str) -> str:
        return value.lower()

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        shards = self.shard_ids
        if len(set(shards)) < len(shards) or any(not 0 <= shard < (self.shard_count or 0) for shard in shards):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and different numbers from 0 to one less than it")
        return self

    @property
    def page_port(self) -> int:
        """A public address without https has no proxy before it, and so names the port itself."""
        url = urlsplit(self.public_url)
        return self.web_port or (url.scheme == "http" and url.port) or USUAL_WEB_PORT

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value()


def load_settings(env_file: Path = ENV_FILE) -> Settings:
    names = [name.upper() for name in Settings.model_fields]
    saved = read_env_file(env_file, names) if env_file.exists() and not env_file.is_dir() else {}
    given = {name.upper() for name, value in os.environ.items() if value}
    try:
        return Settings(**{name.lower(): value for name, value in saved.items() if name not in given})  # type: ignore[arg-type]
    except ValidationError as error:
        problems = ((each["loc"], each["msg"].removeprefix("Value error, ")) for each in error.errors())
        lines = (f"{str(where[0]).upper()} is wrong: {what}." if where else f"{what}." for where, what in problems)
        raise BadSettings("\n".join(lines)) from None


def missing_token_advice() -> str:
    misnamed = " Rename .env.txt to .env: Notepad added the ending." if Path(".env.txt").exists() else ""
    return (
        "DISCORD_TOKEN is not set. Create a bot at https://discord.com/developers/applications, copy its token from "
        f"the Bot page, and put DISCORD_TOKEN=<token> in a file named .env in this folder.{misnamed}"
    )
