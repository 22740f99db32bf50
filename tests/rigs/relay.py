"""A loopback TCP relay, to put a network's faults between the store and a real server."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, host, port):
        self.flowing = asyncio.Event()  # clear it, and the server seems frozen
        self.freezes_after = None  # bytes from the client that are the last to get through
        self._target, self._lines, self._tasks = (host, port), [], set()
        self.flowing.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.drop_all()
        self.flowing.set()
        await asyncio.gather(*self._tasks)

    def drop_all(self):
        for line in self._lines:
            line.transport.abort()

    async def _join(self, from_client, to_client):
        self._tasks.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(*self._target)
        self._lines += [to_client, to_server]
        await asyncio.gather(self._carry(from_client, to_server), self._carry(from_server, to_client))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                await self.flowing.wait()
                writer.write(data)
                if self.freezes_after and self.freezes_after in data:
                    self.freezes_after = None
                    self.flowing.clear()
        writer.close()
