"""Idle, slow and malformed connections, made to a server of the test's own on loopback."""

import asyncio
import logging

import pytest
from aiohttp import web

from bot.web.listener import LOOPBACK, listening

REQUEST = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"
SECRET = b"Authorization: Bearer hunter2"


@pytest.fixture
async def serve(stack):
    async def served(work=0, **limits):
        async def answer(_):
            await asyncio.sleep(work)
            return web.Response()

        app = web.Application()
        app.router.add_route("*", "/", answer)
        port = await stack.enter_async_context(listening(app, LOOPBACK, 0, **limits))

        async def connect(sent=b""):
            reader, writer = await asyncio.open_connection(LOOPBACK, port)
            stack.callback(writer.close)
            writer.write(sent)
            return reader

        return connect

    return served


async def first_line(reader):
    """Empty if the server closed the connection instead."""
    try:
        return await asyncio.wait_for(reader.readline(), 10)
    except ConnectionError:
        return b""


async def test_idle_connections_give_way_to_new_ones_and_the_flood_is_logged_once(serve, caplog):
    connect = await serve(most=8)
    idle = [await connect() for _ in range(40)]
    assert b"200" in await first_line(await connect(REQUEST))
    assert [await first_line(each) for each in idle[:33]] == [b""] * 33
    assert not any(each.at_eof() for each in idle[33:])
    assert len(caplog.records) == 1


async def test_a_request_that_is_being_answered_outlasts_a_flood_and_the_time_limit(serve):
    connect = await serve(work=0.6, most=4, wait_seconds=0.3)
    working = await connect(REQUEST)
    await asyncio.sleep(0.05)
    for _ in range(10):
        await connect()
    assert b"200" in await first_line(working)


@pytest.mark.parametrize("sent", [b"", REQUEST[:-2], b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"])
async def test_a_request_that_never_ends_is_cut_off(serve, caplog, sent):
    assert await first_line(await (await serve(wait_seconds=0.05))(sent)) == b""
    assert not caplog.records


async def test_malformed_http_is_logged_in_one_line_without_its_text(serve, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    connect = await serve()
    for sent in (
        b"GET / HTTP/1.1\r\n" + SECRET + b"\x00\r\n\r\n",
        b"GET / HTTP/1.1\r\n" + SECRET + b"x" * 9000 + b"\r\n\r\n",
        b"GET http://[hunter2 HTTP/1.1\r\nHost: a\r\n\r\n",
        b"GET http://a:hunter2/ HTTP/1.1\r\nHost: a\r\n\r\n",
        b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nhunter2\r\n",
        b"\x16\x03\x01hunter2\r\n\r\n",
    ):
        assert b"200" not in await first_line(await connect(sent))
    assert len(caplog.text.splitlines()) == 1
    assert "hunter2" not in caplog.text
