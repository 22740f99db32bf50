"""The commands that Discord holds, through its REST API.

discord.py's command tree can neither read their translations nor keep an Activity's entry point among them.
"""

from typing import Any, cast

import aiohttp

Json = dict[str, Any]

_PATIENCE = aiohttp.ClientTimeout(total=30)


class CommandList:
    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        """`trace` is the client's `http_trace`.

        Watching the login gives Discord's address and the headers that requests need.
        """
        self._api = ""
        self._headers: dict[str, str] = {}
        trace.on_request_start.append(self._follow_login)

    async def read(self, application: int) -> list[Json]:
        return await self._request("GET", application, params={"with_localizations": "true"})

    async def replace(self, application: int, commands: list[Json]) -> None:
        await self._request("PUT", application, json=commands)

    async def _follow_login(self, _: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if not self._api:
            self._api = str(request.url).removesuffix("/users/@me")
            self._headers = {name: request.headers[name] for name in ("Authorization", "User-Agent")}

    async def _request(self, method: str, application: int, **options: Any) -> list[Json]:
        url = f"{self._api}/applications/{application}/commands"
        async with aiohttp.request(method, url, headers=self._headers, timeout=_PATIENCE, **options) as response:
            if not response.ok:
                why = await response.text()
                raise aiohttp.ClientResponseError(response.request_info, (), status=response.status, message=why)
            return cast(list[Json], await response.json())
