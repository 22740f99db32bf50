"""Puts the web server together, for one local player or for everyone with a session."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from yarl import URL

from bot.play.admission import Admission
from bot.play.service import Service
from bot.web.activity import DISCORD_CLIENTS, Activity
from bot.web.assets import Assets
from bot.web.doors import Sessions, local_player
from bot.web.guards import LARGEST_BODY, Site, guard
from bot.web.playing import Playing

LOOPBACK = "127.0.0.1"


def local_app(service: Service, admission: Admission) -> web.Application:
    return _app(Site(), Assets(), Playing(service, admission, local_player))


def public_app(service: Service, admission: Admission, url: str, activity: Activity | None = None) -> web.Application:
    sessions, assets, own = Sessions(service), Assets(activity.sdk if activity else None), str(URL(url).origin())
    site = Site(lambda: (own, activity.origin), DISCORD_CLIENTS) if activity else Site(lambda: (own,))
    service.touch_url = url
    app = _app(site, assets, Playing(service, admission, sessions.player))
    app.router.add_post("/api/link", sessions.by_link)
    if activity:

        async def about(_: web.Request) -> web.Response:
            return web.json_response({"client": str(activity.application()), "sdk": f"{assets.folder}/sdk/index.mjs"})

        app.router.add_post("/api/activity", about)
        app.router.add_post("/api/activity/login", partial(sessions.by_activity, activity))
    return app


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Yields the port. Raises OSError if it can't be had."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def _app(site: Site, assets: Assets, playing: Playing) -> web.Application:
    app = web.Application(middlewares=[guard(site)], client_max_size=LARGEST_BODY)
    app.router.add_get("/", assets.page)
    app.router.add_get("/assets/{version}/{name:.+}", assets.file)
    app.router.add_post("/api/play", playing.play)
    app.router.add_post("/api/look", playing.look)
    return app
