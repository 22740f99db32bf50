"""Keeps a shared table's one message in its channel up to date, and tells the touch table who is playing."""

from dataclasses import replace

from bot.features.together.mode import BETWEEN_EDITS_MS, CHECK_AFTER_MS
from bot.features.together.words import name_of
from bot.play.context import Context
from bot.play.display.table import show
from bot.play.live_messages import KeepMessages, Look
from bot.play.requests import Place
from bot.play.screens import Note, PostedAt, Topic
from bot.store.live_messages import LiveMessage, LiveMessages
from bot.text.messages import NOTHING, joined, msg

_NAMED_BESIDE = 5


class SharedTableMessages(KeepMessages):
    """Shows moves that were made on the touch table, and moves whose own answer was lost."""

    def messages(self, context: Context) -> LiveMessages:
        return context.store.shared_tables.messages

    async def look(self, context: Context, live: LiveMessage) -> Look:
        tables = context.store.shared_tables
        table, game = await tables.load(live.id), await tables.game(live.id)
        if not table or not game or not live.channel or not live.message or game.version == live.shown:
            return Look()
        context = replace(context, request=replace(context.request, place=Place(table.guild, table.played_in)))
        # The edit could arrive after a later press's own, so look once more afterwards.
        return Look(await show(context, game, NOTHING), game.version, context.now + BETWEEN_EDITS_MS)


async def note_posted(context: Context, topic: Topic, posted: PostedAt) -> PostedAt | None:
    tables, check_at = context.store.shared_tables, context.now + CHECK_AFTER_MS
    old = await tables.swap_message(topic.number, posted.channel, posted.message, topic.version, check_at)
    return PostedAt(old, posted.channel) if old else None


async def take_name_out(context: Context) -> bool:
    await context.store.shared_tables.before_forgetting(context.player, context.now)
    return False


async def side_panel(context: Context, on_show: int | None) -> Note | None:
    """The page follows a table closely while it has a note beside it."""
    tables = context.store.shared_tables
    game = await tables.game(on_show) if on_show and await tables.load(on_show) else None
    if not game or not game.playing:
        return None
    latest = list((await tables.participants(game.number)).values())[:_NAMED_BESIDE]
    return Note(msg("Playing together: {names}", names=joined(map(name_of, latest), ", ")))
