"""Reads DATABASE_URL. Error messages never repeat the address, because it may hold a password."""

import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store.errors import UnusableDatabase

_FORMS = "Use a file's path, sqlite:///path/to/file.db, or postgresql://user:password@host/name."
_UNREADABLE = f"The database address can't be read. {_FORMS}"

_URL = re.compile(r"(?P<scheme>[a-z][a-z0-9]+)(\+\w+)?://(?P<rest>.*)", re.IGNORECASE | re.DOTALL)
_KEYWORDS = re.compile(r"[a-z_]+\s*=")  # libpq's other form: host=db user=me
# The "user:password@" at the start. The look-ahead passes over an @ that belongs to an option, as in ?user=me@x.
_LOGIN = re.compile(r"(?![^@]*[?&]\w+=[^@]*@[^/]*$)(?P<user>[^:/]*)(:(?P<password>[^@]*))?@")
_DRIVE = re.compile(r"^(\\\\\?\\)?[a-z]:", re.IGNORECASE)
# A mistyped address must not become a new file's name. These start with a variable, a login, a host or a scheme.
_NOT_A_PATH = re.compile(r"[$%<]|(//)?[^/\\]*[:@=]|[^/.]+//")
_STRAY_SIGNS = re.compile(r"^[`«„]|[;,`»]$| //")


def read_address(text: str) -> URL:
    """Accepts a path, a SQLite URL, or anything that psql does. A driver's name in a URL is ignored."""
    url = _URL.fullmatch(text := text.strip())
    scheme = url["scheme"].lower() if url else None
    if url and scheme in ("postgres", "postgresql"):
        return _postgres(_for_libpq(url["rest"]))
    if url and scheme == "sqlite":
        return _sqlite(_path_in(f"sqlite://{url['rest']}"))
    if url:
        raise UnusableDatabase(f"Only SQLite and PostgreSQL are supported. {_FORMS}")
    if _KEYWORDS.match(text):
        return _postgres(text)
    if text != ":memory:" and _NOT_A_PATH.match(_DRIVE.sub("", text)):
        raise UnusableDatabase(f"That is neither a path nor an address. {_FORMS} If it is a file, start it with ./")
    return _sqlite(text)


def sqlite_path(url: URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def libpq_options(url: URL) -> dict[str, str]:
    named = {"user": url.username, "password": url.password, "host": url.host, "port": url.port, "dbname": url.database}
    return {key: str(value) for key, value in (named | dict(url.query)).items() if value is not None}


def describe(url: URL) -> str:
    """The address as it may be logged."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))


def _path_in(text: str) -> str:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise UnusableDatabase(_UNREADABLE) from None
    if url.host or url.username:  # two slashes, where three are needed
        raise UnusableDatabase(_UNREADABLE)
    return url.database or ""


def _sqlite(name: str) -> URL:
    if name in ("", ":memory:"):
        raise UnusableDatabase(f"A database in memory would lose every game. {_FORMS}")
    try:
        path = Path(name).expanduser().resolve()
        is_folder, is_new = path.is_dir(), not path.exists()
    except (OSError, RuntimeError, ValueError) as error:
        raise UnusableDatabase(f"The database's path can't be used: {error}.") from None
    if is_folder:
        raise UnusableDatabase(f"{path} is a folder. Name a file in it, such as {path / 'canfield.db'}.")
    if is_new and _STRAY_SIGNS.search(name):  # it would open an empty database beside the real one
        raise UnusableDatabase("The database's path has a stray sign, such as a last ; or a // comment. Remove it.")
    return URL.create("sqlite+aiosqlite", database=str(path))


def _for_libpq(rest: str) -> str:
    """Also takes what is usual in SQLAlchemy's URLs: a bare / or % in a password, and asyncpg's options."""
    login = ""
    if found := _LOGIN.match(rest):
        parts = (quote(unquote(part), safe="") for part in found.group("user", "password") if part is not None)
        login, rest = ":".join(parts) + "@", rest[found.end() :]
    place, _, query = rest.partition("?")
    if "@" in place:
        raise UnusableDatabase("The database password holds an @. Write it as %40 in the address.")
    options = (re.sub("^ssl=(?!true$)", "sslmode=", option) for option in query.split("&"))
    kept = (option for option in options if option and not option.startswith("prepared_statement_cache_size="))
    return f"postgresql://{login}{place}?{'&'.join(kept)}"


def _postgres(conninfo: str) -> URL:
    if not find_spec("psycopg"):
        raise UnusableDatabase("PostgreSQL needs its driver. Run: pip install 'psycopg[binary]'")
    from psycopg import ProgrammingError, pq
    from psycopg.conninfo import conninfo_to_dict

    try:
        options = {key: str(value) for key, value in conninfo_to_dict(conninfo).items()}
    except (ProgrammingError, UnicodeError):
        known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()} | {"ssl"}
        if unknown := set(re.findall(r"[?&](\w+)=", conninfo)) - known:
            raise UnusableDatabase(f"PostgreSQL has no option {min(unknown)}. Correct it in the address.") from None
        raise UnusableDatabase(_UNREADABLE) from None
    if not re.fullmatch("[0-9,]*", options.get("port", "")):
        raise UnusableDatabase(_UNREADABLE)
    port = int(options.pop("port")) if options.get("port", "").isdigit() else None  # several hosts have a list
    user, password, host, name = (options.pop(key, None) for key in ("user", "password", "host", "dbname"))
    return URL.create("postgresql+psycopg", user, password, host, port, name, options)
