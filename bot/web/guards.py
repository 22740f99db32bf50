"""What every request must pass, and what every answer carries."""

from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from pydantic import BaseModel, ValidationError

from bot.play.service import explain
from bot.store.errors import Conflict, StoreUnavailable
from bot.text.catalogues import nearest_locale
from bot.text.messages import Message, msg, translate

Body = TypeVar("Body", bound=BaseModel)

LARGEST_BODY = 16_384  # holds the longest line of the move language, however it is escaped
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; frame-ancestors {}"
)
_HEADERS = {"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
_ELSEWHERE = msg("This table only answers its own page, at the address that it gave you.")


class TurnedAway(Exception):
    """The page shows the reason. After 429 or 503 it tries again by itself."""

    def __init__(self, status: int, why: Message) -> None:
        self.status, self.why = status, why


class Site(NamedTuple):
    """Where the page is served from."""

    origins: Callable[[], Collection[str]] | None = None  # None: this machine alone, on any port
    framed_by: Collection[str] = ()

    def admits(self, request: web.Request) -> bool:
        """A session is a header that no other site can add. The local page has none, and rests on this check."""
        origin = request.headers.get("Origin")
        if self.origins:
            return origin is None or origin in self.origins()
        # A name that someone has pointed at 127.0.0.1 would pass the check of origins alone.
        name = request.host.lower().rpartition(":")[0] or request.host.lower()
        return name in ("127.0.0.1", "localhost") and origin in (None, f"http://{request.host}")


def guard(site: Site) -> Middleware:
    headers = {**_HEADERS, "Content-Security-Policy": _POLICY.format(" ".join(site.framed_by) or "'none'")}

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if not site.admits(request):
                raise TurnedAway(403, _ELSEWHERE)
            response = await handler(request)
        except TurnedAway as refusal:
            response = _refusal(request, refusal.status, refusal.why)
        except web.HTTPException as error:
            response = web.json_response({"error": error.reason}, status=error.status)
        except Exception as error:
            passing = isinstance(error, StoreUnavailable | Conflict)
            response = _refusal(request, 503 if passing else 500, explain(error, 0))
        for name, value in headers.items():
            response.headers.setdefault(name, value)
        return response

    return guarded


async def read(request: web.Request, shape: type[Body]) -> Body:
    # Another site can post a form without asking, but not JSON.
    if request.content_type != "application/json":
        raise TurnedAway(415, _ELSEWHERE)
    try:
        return shape.model_validate_json(await request.read(), strict=True)
    except web.HTTPRequestEntityTooLarge:
        raise TurnedAway(413, msg("That request is over the limit of {number:,} bytes.", number=LARGEST_BODY)) from None
    except (ValidationError, web.RequestPayloadError, ConnectionError):
        raise TurnedAway(400, msg("I can't read that request. Reload the page.")) from None


def browser_locale(request: web.Request) -> str:
    return nearest_locale(request.headers.get("Accept-Language", "").replace(";", ",").partition(",")[0])


def _refusal(request: web.Request, status: int, why: Message) -> web.Response:
    return web.json_response({"error": translate(why, browser_locale(request))}, status=status)
