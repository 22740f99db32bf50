"""Serves the page's files. Each address holds a hash of them all, so browsers and proxies may cache them for good."""

import gzip
import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

from aiohttp import web

from bot.text.catalogues import LANGUAGES, nearest_locale
from bot.text.messages import translate
from bot.web.activity import Activity
from bot.web.choices import choices_for
from bot.web.guards import browser_locale, is_activity_launch
from bot.web.listener import warn_once
from bot.web.words import TOO_OLD, WORDS

PAGE = Path(__file__).with_name("page")
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
}
_NOT_PRELOADED = ("activity.js", "check.js")


class Assets:
    """Read once and served from memory, so no request names a file on disk."""

    def __init__(self, activity: Activity | None = None) -> None:
        self._activity, sdk = activity, activity and activity.sdk
        paths = {path.name: path for path in PAGE.iterdir() if path.suffix in _TYPES}
        modules = sorted(name for name in paths if name.endswith(".js") and name not in _NOT_PRELOADED)
        if sdk:
            paths |= {f"sdk/{path.relative_to(sdk).as_posix()}": path for path in sdk.rglob("*.mjs")}
        files = {name: (_TYPES[path.suffix], path.read_bytes()) for name, path in sorted(paths.items())}
        files |= {f"words/{locale}": ("application/json", _words(locale)) for locale in LANGUAGES}
        self.folder = f"assets/{hashlib.sha256(b''.join(data for _, data in files.values())).hexdigest()[:12]}"
        self._files = {name: (kind, data, gzip.compress(data)) for name, (kind, data) in files.items()}
        # Naming every module at once saves a round trip for each level of imports.
        preloads = "".join(f'<link rel="modulepreload" href="{self.folder}/{name}">' for name in modules)
        page = Template((PAGE / "index.html").read_text("utf-8"))
        self._page = Template(page.safe_substitute(assets=self.folder, preloads=preloads))

    async def page(self, request: web.Request) -> web.Response:
        """The page is told the application's id only if it can be an Activity. Otherwise it explains that it can't."""
        if is_activity_launch(request) and not self._activity:
            warn_once("Someone launched the Activity, which isn't set up. `canfield doctor` says what is missing.")
        application = self._activity.application() if self._activity else ""
        locale = browser_locale(request)
        page = self._page.substitute(application=application, locale=locale, too_old=escape(translate(TOO_OLD, locale)))
        return web.Response(text=page, content_type="text/html")

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name.startswith("words/"):
            name = f"words/{nearest_locale(name.removeprefix('words/'))}"
        if name not in self._files:
            raise web.HTTPNotFound
        kind, plain, zipped = self._files[name]
        headers = {"Vary": "Accept-Encoding"}
        # During an upgrade one process may be asked for another's version, and that answer mustn't be kept.
        if request.path.startswith(f"/{self.folder}/"):
            headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            plain, headers["Content-Encoding"] = zipped, "gzip"
        return web.Response(body=plain, content_type=kind, headers=headers)


def _words(locale: str) -> bytes:
    words = {key: translate(text, locale) for key, text in WORDS.items()}
    return json.dumps({"locale": locale, "words": words, "choices": choices_for(locale)}, ensure_ascii=False).encode()
