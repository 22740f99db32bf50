"""Puts the web server together: for the one local player, or for every Discord user who has a session."""

from functools import partial

from aiohttp import web
from yarl import URL

from bot.play.admission import Admission
from bot.play.service import Service
from bot.web.activity import Activity, log_fault
from bot.web.assets import Assets
from bot.web.auth import LocalAuth, PublicAuth
from bot.web.guards import LARGEST_BODY, Site, guard
from bot.web.playing import Playing


def local_app(service: Service, admission: Admission, auth: LocalAuth) -> web.Application:
    return _app(service, admission, Site(), Assets(), auth)


def public_app(service: Service, admission: Admission, url: str, activity: Activity | None = None) -> web.Application:
    auth, own = PublicAuth(service), str(URL(url).origin())
    service.touch_url, service.touch_is_activity = url, activity is not None
    app = _app(service, admission, Site(lambda: (own, activity.origin) if activity else (own,)), Assets(activity), auth)
    app.router.add_post("/api/sign-out", auth.sign_out)
    if activity:
        app.router.add_post("/api/activity/login", partial(auth.by_activity, activity))
        app.router.add_post("/api/activity/fault", log_fault)
    return app


def _app(
    service: Service, admission: Admission, site: Site, assets: Assets, auth: LocalAuth | PublicAuth
) -> web.Application:
    playing = Playing(service, admission, auth.player)
    app = web.Application(middlewares=[guard(site, auth.knows)], client_max_size=LARGEST_BODY)
    app.router.add_get("/", assets.page)
    app.router.add_get("/assets/{version}/{name:.+}", assets.file)
    app.router.add_post("/api/link", auth.by_link)
    app.router.add_post("/api/play", playing.play)
    app.router.add_post("/api/look", playing.look)
    app.router.add_post("/api/ping", playing.ping)
    return app
