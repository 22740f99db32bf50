"""The bot as Discord sees it: its connection, and the events it listens to."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.chat import slash
from bot.chat.command_list import CommandList
from bot.chat.delivery import impatient_with_rate_limits
from bot.chat.dispatcher import Dispatcher
from bot.chat.interactions import Interactions
from bot.chat.page_moves import PageMoves
from bot.chat.places import invite_link
from bot.chat.syncing import CommandSync
from bot.chat.text_commands import TextCommands
from bot.chat.tidying import Tidier
from bot.chat.timers import Timers
from bot.play.admission import Admission
from bot.play.service import Service

log = logging.getLogger(__name__)

DRAIN_SECONDS = 15.0
_REPLAY_SECONDS, _MOST_EVENTS_REMEMBERED = 120, 5000


@dataclass(frozen=True)
class ChatOptions:
    message_content: bool = False
    commands_per_second: int = 5
    shard_count: int | None = None
    shard_ids: Sequence[int] = ()
    activity: bool = False  # the touch table can open inside Discord
    syncs_commands: bool = True  # False in the simulator, which is given the commands directly


class CanfieldBot(discord.AutoShardedClient):
    def __init__(
        self, service: Service, options: ChatOptions, on_press: Callable[[float], None] = lambda seconds: None
    ) -> None:
        """`on_press` is told how long each button or menu took to answer."""
        trace = impatient_with_rate_limits()
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=options.message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            http_trace=trace,
            shard_count=options.shard_count,
            shard_ids=list(options.shard_ids) or None,  # type: ignore[arg-type]  # None is its default
        )
        self.admission = Admission(options.commands_per_second)
        tidier = Tidier(self, service)
        page_moves = PageMoves(service, tidier)
        service.played_on_page = page_moves.note
        self.timers = Timers(self, service, page_moves)
        dispatcher = Dispatcher(self, service, self.admission, tidier, self.timers.roster)
        self._interactions = Interactions(dispatcher, page_moves, launches=options.activity)
        self._texts = TextCommands(dispatcher, listens=options.message_content)
        self.command_sync = CommandSync(self, CommandList(trace), slash.definitions())
        self._service, self._options, self._on_press = service, options, on_press
        self._handled: TTLCache[int, bool] = TTLCache(_MOST_EVENTS_REMEMBERED, _REPLAY_SECONDS)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._shards_up: set[int] = set()

    @property
    def gateway_up(self) -> bool:
        return len(self._shards_up) == len(self.shard_ids or range(self.shard_count or 1))

    async def setup_hook(self) -> None:
        assert self.application_id
        install = discord.utils.oauth_url(self.application_id, scopes=["applications.commands"])
        log.info("Add the bot to a server: %s", invite_link(self.application_id))
        log.info("Add it to your own account: %s&integration_type=1", install)
        if self._options.syncs_commands:
            await self.command_sync.start()

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_up.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_up.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up.discard(shard)

    async def on_shard_ready(self, shard: int) -> None:
        await self.timers.catch_up(shard)
        self.timers.start()

    async def on_guild_update(self, _: discord.Guild, guild: discord.Guild) -> None:
        await self.timers.note_server(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.timers.note_server(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._service.note_bot_absent(guild.id, was_removed=True)

    async def close(self) -> None:
        await self.timers.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        began = time.perf_counter()
        await self._once(interaction.id, lambda: self._interactions.handle(interaction))
        if interaction.type is discord.InteractionType.component:
            self._on_press(time.perf_counter() - began)

    async def on_message(self, message: discord.Message) -> None:
        if message.content or message.role_mentions:
            await self._once(message.id, lambda: self._texts.handle(message))

    async def _once(self, event: int, handle: Callable[[], Awaitable[None]]) -> None:
        """A resumed gateway may send an event again, and a typed move must not be played twice."""
        repeated, task = event in self._handled, asyncio.current_task()
        self._handled[event] = True
        if not repeated and task:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
            await handle()

    async def drain(self) -> None:
        """Turn new commands away, and wait for those in flight to be answered."""
        self.admission.closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=DRAIN_SECONDS)
