"""The three requests of an Activity's login, as Discord documents them."""

import re
import time

from aiohttp import web

APPLICATION, SECRET, BOT_TOKEN, INSTANCE = 4242, "client-secret", "bot-token", "i-1-gc-2-3"


def discord_for(user, guild, present=True, limited=()):
    """Knows one user, whose code is `good`. `limited` holds a `retry_after` for each of the first requests."""
    waits, quiet_until = list(limited), 0

    @web.middleware
    async def as_discord(request, handler):
        nonlocal quiet_until
        if not re.fullmatch(r"DiscordBot \(https?://\S+, \S+\)", request.headers["User-Agent"]):
            raise web.HTTPForbidden
        if time.monotonic() < quiet_until:
            raise web.HTTPForbidden  # as for a client that ignores the limit
        if waits:
            quiet_until = time.monotonic() + waits[0]
            return web.json_response({"retry_after": waits.pop(0)}, status=429)
        return await handler(request)

    async def token(request):
        wanted = {"client_id": str(APPLICATION), "client_secret": SECRET, "grant_type": "authorization_code"}
        if dict(await request.post()) != wanted | {"code": "good"}:
            raise web.HTTPBadRequest
        return web.json_response({"access_token": "access"})

    async def me(request):
        if request.headers["Authorization"] != "Bearer access":
            raise web.HTTPUnauthorized
        return web.json_response({"id": str(user), "username": "ada", "global_name": "Ada", "locale": "en-GB"})

    async def instance(request):
        if request.headers["Authorization"] != f"Bot {BOT_TOKEN}":
            raise web.HTTPUnauthorized
        location = {"channel_id": "3", "guild_id": guild and str(guild)}
        return web.json_response({"users": [str(user if present else user + 1)], "location": location})

    app = web.Application(middlewares=[as_discord])
    app.router.add_post("/oauth2/token", token)
    app.router.add_get("/users/@me", me)
    app.router.add_get(f"/applications/{APPLICATION}/activity-instances/{INSTANCE}", instance)
    return app
