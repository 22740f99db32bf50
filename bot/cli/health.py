"""The optional HTTP endpoint: `/health` for probes, `/metrics` for Prometheus."""

import asyncio
import logging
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

from bot.cli.wiring import Running
from bot.store.errors import StoreUnavailable
from bot.store.probe import try_saving
from bot.web.listener import listening

log = logging.getLogger(__name__)

_PROBE_SECONDS = 2
_MOST_CONNECTIONS = 32
_PRESS_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)


class Monitor:
    def __init__(self, running: Running, gateway_up: Callable[[], bool], commands_up: Callable[[], bool]) -> None:
        self._running, self._gateway_up, self._commands_up = running, gateway_up, commands_up
        self._probe: asyncio.Task[bool] | None = None
        self._problem: str | None = None
        self._presses, self._press_seconds = 0, 0.0
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._latency = Histogram(
            "canfield_press_seconds", "From a press to its answer", buckets=_PRESS_BUCKETS, registry=registry
        )
        self._gauges = {
            "gateway": Gauge("canfield_gateway_up", "1 if every shard is connected", registry=registry),
            "database": Gauge("canfield_database_up", "1 if a move can be saved", registry=registry),
            "commands": Gauge("canfield_commands_up", "1 if Discord holds slash commands", registry=registry),
            "solver_queue": Gauge("canfield_solver_queue", "Searches running or waiting", registry=registry),
        }

    def record_press(self, seconds: float) -> None:
        self._latency.observe(seconds)
        self._presses, self._press_seconds = self._presses + 1, self._press_seconds + seconds

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        try:
            async with listening(app, host, port, _MOST_CONNECTIONS):
                yield
        finally:
            if self._probe:
                await self._probe

    async def _state(self) -> dict[str, int]:
        # Requests share a probe, and one that is slow runs on, so that they can't pile up behind a lock.
        if not self._probe or self._probe.done():
            self._probe = asyncio.create_task(self._can_save())
        finished, _ = await asyncio.wait([self._probe], timeout=_PROBE_SECONDS)
        return {
            "gateway": self._gateway_up(),
            "database": any(probe.result() for probe in finished),
            "commands": self._commands_up(),
            "solver_queue": self._running.solvers.jobs,
        }

    async def _can_save(self) -> bool:
        try:
            await try_saving(self._running.service.store.database)
        except StoreUnavailable as error:
            if str(error) != self._problem:
                log.error("Moves can't be saved: %s.", error)
            self._problem = str(error)
            return False
        if self._problem:
            log.info("Moves can be saved again")
        self._problem = None
        return True

    async def _health(self, _: web.Request) -> web.Response:
        state = await self._state()
        mean_ms = round(1000 * self._press_seconds / self._presses, 1) if self._presses else None
        report = {**state, "presses": self._presses, "mean_press_ms": mean_ms}
        healthy = state["gateway"] and state["database"] and state["commands"]
        return web.json_response(report, status=200 if healthy else 503)

    async def _metrics(self, _: web.Request) -> web.Response:
        for name, value in (await self._state()).items():
            self._gauges[name].set(value)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})
