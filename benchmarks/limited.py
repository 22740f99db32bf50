"""One server's daily post and race message, while another's channel is under a rate limit."""

import time
from itertools import count
from statistics import mean

from benchmarks.common import report
from benchmarks.live import live_bot
from tests.rigs.wire import Remote, set_up_post

LIMIT_SECONDS, ROUNDS = 20, 3
_users = count(100)


async def seconds_to_post(fake, server):
    await set_up_post(fake, server)
    began = time.monotonic()
    await fake.until(lambda: fake.posts(server.general), 3 * LIMIT_SECONDS)
    return time.monotonic() - began


async def race_with_a_move(fake, server):
    maker, rival = (Remote(fake, next(_users), channel=server.general) for _ in range(2))
    race = await maker.slash("race", variant="double")  # where a draw counts as a move
    await rival.push(race, "Join")
    await fake.until(lambda: "Joined: 2" in race["content"])
    await fake.wait(await maker.push(race, "Start"), 2)
    await maker.slash("draw")
    return race


async def seconds_to_show_a_move(fake, server):
    race = await race_with_a_move(fake, server)
    began = time.monotonic()
    await fake.until(lambda: "1 move" in race["content"], 3 * LIMIT_SECONDS)
    return time.monotonic() - began


async def limit(fake, method, provoke):
    """Returns once the bot is waiting out the limit of a new server's channel."""
    server, fake.keeps_calls = await fake.add_server(), True
    requests = f"{method} channels/{server.general.id}/"
    fake.fail_once(requests, 429, retry_after=LIMIT_SECONDS)
    await provoke(fake, server)
    await fake.until(lambda: fake.calls_to(requests))


async def run():
    for name, measure, method, provoke in (
        ("daily post", seconds_to_post, "POST", set_up_post),
        ("race message", seconds_to_show_a_move, "PATCH", race_with_a_move),
    ):
        async with live_bot() as (fake, _):
            quiet = [await measure(fake, await fake.add_server()) for _ in range(ROUNDS)]
            loud = []
            for _ in range(ROUNDS):
                await limit(fake, method, provoke)
                loud.append(await measure(fake, await fake.add_server()))
        share = (mean(loud) - mean(quiet)) / LIMIT_SECONDS
        detail = f"{mean(loud):.1f} s; quiet {mean(quiet):.1f} s"
        report(f"a {name}'s added wait / another channel's rate limit", share, at_most=0.15, detail=detail)
