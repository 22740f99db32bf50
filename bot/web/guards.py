"""The checks that every request must pass, and the security headers that every answer carries."""

from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from pydantic import BaseModel, ValidationError

from bot.play.admission import BUSY, RateLimit
from bot.play.service import explain
from bot.store.errors import Conflict, StoreUnavailable
from bot.text.catalogues import nearest_locale
from bot.text.messages import Message, msg, translate
from bot.web.listener import warn_once

Body = TypeVar("Body", bound=BaseModel)

LARGEST_BODY = 16_384  # holds the longest line of the move language, however it is escaped
# What one address may ask for in a second without a session. The page has about 50 files, which come from memory.
# Any other request costs a query, or a call to Discord.
STRANGERS_PACE = {"GET": 250, "POST": 10}
_ALL_STRANGERS = 5  # times the pace of one address
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
_ELSEWHERE = msg("This table only answers its own page, at the address that it gave you.")


class TurnedAway(Exception):
    """Ends a request with a reason, which the page shows. After status 429 or 503 the page tries again by itself."""

    def __init__(self, status: int, why: Message) -> None:
        self.status, self.why = status, why


class Site(NamedTuple):
    """Where the page is served from."""

    origins: Callable[[], Collection[str]] | None = None  # None means this computer alone, on any port

    def admits(self, request: web.Request) -> bool:
        origin = request.headers.get("Origin")
        if self.origins:
            # The page's files are public. Discord must be able to load them even where no Activity is set up.
            return request.method == "GET" or origin is None or origin in self.origins()
        # Someone could point their own host name at 127.0.0.1, and would then pass a check of the origin alone.
        name = request.host.lower().rpartition(":")[0] or request.host.lower()
        return name in ("127.0.0.1", "localhost") and origin in (None, f"http://{request.host}")

    def policy(self, request: web.Request) -> str:
        """Discord's phone apps frame the page from a local file, which `frame-ancestors` has no way to name.

        So anyone may frame the page as an Activity. That is safe, because it then ignores the browser's saved session.
        """
        return _POLICY if self.origins and is_activity_launch(request) else f"{_POLICY}; frame-ancestors 'none'"


class _Strangers:
    """Paces requests that have no session."""

    def __init__(self) -> None:
        self._limits = {
            method: (RateLimit(pace), RateLimit(pace * _ALL_STRANGERS)) for method, pace in STRANGERS_PACE.items()
        }

    def admits(self, request: web.Request) -> bool:
        # A proxy adds the visitor's address to this header. Without a proxy it can be forged, hence the limit for all.
        address = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()[:45] or request.remote
        for_each, for_all = self._limits["GET" if request.method == "GET" else "POST"]
        return for_each.allows(address) and for_all.allows(None)


def guard(site: Site, knows_session: Callable[[str], bool]) -> Middleware:
    strangers = _Strangers()

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if not site.admits(request):
                raise TurnedAway(403, _ELSEWHERE)
            if not knows_session(session_of(request)) and not strangers.admits(request):
                warn_once("Requests without a session are coming too fast, so some are being refused.")
                raise TurnedAway(429, BUSY)
            response = await handler(request)
        except TurnedAway as refusal:
            response = _refusal(request, refusal.status, refusal.why)
        except web.HTTPRequestEntityTooLarge:
            too_large = msg("That request is over the limit of {number:,} bytes.", number=LARGEST_BODY)
            response = _refusal(request, 413, too_large)
        except web.HTTPException as error:
            response = web.json_response({"error": error.reason}, status=error.status)
        except Exception as error:
            passing = isinstance(error, StoreUnavailable | Conflict)
            response = _refusal(request, 503 if passing else 500, explain(error, 0))
        for name, value in {**_HEADERS, "Content-Security-Policy": site.policy(request)}.items():
            response.headers.setdefault(name, value)
        return response

    return guarded


async def read(request: web.Request, shape: type[Body]) -> Body:
    # Another site can post a form here without the browser asking us first, but it can't post JSON.
    if request.content_type != "application/json":
        raise TurnedAway(415, _ELSEWHERE)
    try:
        return shape.model_validate_json(await request.read(), strict=True)
    except ValidationError:
        raise TurnedAway(400, msg("I can't read that request. Reload the page.")) from None


def session_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer").strip()


def is_activity_launch(request: web.Request) -> bool:
    """Discord adds this to the address of the frame. page/session.js makes the same test."""
    return "frame_id" in request.query


def browser_locale(request: web.Request) -> str:
    return nearest_locale(request.headers.get("Accept-Language", "").replace(";", ",").partition(",")[0])


def _refusal(request: web.Request, status: int, why: Message) -> web.Response:
    return web.json_response({"error": translate(why, browser_locale(request))}, status=status)
