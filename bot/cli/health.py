"""The optional HTTP endpoint: `/health` for probes, `/metrics` for Prometheus."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.play.wiring import Running
from bot.store.errors import StoreUnavailable

_PING_SECONDS = 2
_PRESS_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)


class Monitor:
    def __init__(self, running: Running) -> None:
        self.gateway_up: Callable[[], bool] = lambda: False
        self._running = running
        self._presses, self._press_seconds = 0, 0.0
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._latency = Histogram(
            "canfield_press_seconds", "From a press to its answer", buckets=_PRESS_BUCKETS, registry=registry
        )
        self._gauges = {
            "gateway": Gauge("canfield_gateway_up", "1 if every shard is connected", registry=registry),
            "database": Gauge("canfield_database_up", "1 if the database answers", registry=registry),
            "solver_queue": Gauge("canfield_solver_queue", "Searches running or waiting", registry=registry),
        }

    def record_press(self, seconds: float) -> None:
        self._latency.observe(seconds)
        self._presses, self._press_seconds = self._presses + 1, self._press_seconds + seconds

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port).start()
            yield
        finally:
            await runner.cleanup()

    async def _state(self) -> dict[str, int]:
        try:
            async with asyncio.timeout(_PING_SECONDS):
                await self._running.service.store.database.ping()
            database = True
        except (StoreUnavailable, TimeoutError):
            database = False
        return {"gateway": self.gateway_up(), "database": database, "solver_queue": self._running.solvers.jobs}

    async def _health(self, _: web.Request) -> web.Response:
        state = await self._state()
        mean_ms = round(1000 * self._press_seconds / self._presses, 1) if self._presses else None
        report = {**state, "presses": self._presses, "mean_press_ms": mean_ms}
        return web.json_response(report, status=200 if state["gateway"] and state["database"] else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        for name, value in (await self._state()).items():
            self._gauges[name].set(value)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})
