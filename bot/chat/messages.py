"""A reply as a Discord message."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.chat.components import rows_of
from bot.chat.limits import ALT_TEXT_LIMIT, CONTENT_LIMIT
from bot.chat.markup import legible, mention
from bot.play.phrases import bold, dotted
from bot.play.replies import Attachment, Audience, Reply, theme_of
from bot.preferences import Display
from bot.render.table import table_png
from bot.render.words import alt_text, text_table
from bot.text.messages import NOTHING, Message, lines, msg, translate, verbatim

log = logging.getLogger(__name__)

# More threads would only crowd the event loop, and each keeps megabytes of freed memory to itself.
_PAINTER = ThreadPoolExecutor(1, "painter")


def must_hide(audience: Audience, in_dm: bool) -> bool:
    """Whether a lasting message here would show too much."""
    return audience is Audience.SEALED or (audience is Audience.PRIVATE and not in_dm)


@dataclass(frozen=True, slots=True)
class Draft:
    """A message ready to send, as often as need be."""

    reply: Reply
    player: int
    attachment: Attachment | None = None
    footnote: Message = NOTHING
    name: str = ""  # the player's, escaped

    def without_file(self, why: Message) -> "Draft":
        text = (self.attachment and self.attachment.in_words) or self.reply.text
        return replace(self, reply=replace(self.reply, text=text), attachment=None, footnote=why)

    def for_sending(self) -> dict[str, Any]:
        view = rows_of(self.reply, self.player)
        return {"content": self._content(), "files": self._files()} | ({"view": view} if view else {})

    def for_editing(self) -> dict[str, Any]:
        return {"content": self._content(), "attachments": self._files(), "view": rows_of(self.reply, self.player)}

    def _words(self, text: Message) -> str:
        return translate(text, self.reply.locale)

    def _content(self) -> str:
        parts = [self.reply.text, self.footnote]
        if board := self.reply.board:
            parts.insert(0, dotted(bold(board.heading), self.name or mention(self.player)))
            parts.append(NOTHING if self.attachment else text_table(board.view, board.preferences.shows_stock))
        content = legible(self._words(lines(*parts)))
        return content if len(content) <= CONTENT_LIMIT else content[: CONTENT_LIMIT - 1] + "…"

    def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        return [
            discord.File(
                io.BytesIO(self.attachment.data),
                self.attachment.name,
                description=self._words(self.attachment.description)[:ALT_TEXT_LIMIT],
            )
        ]


async def draft_of(reply: Reply, player: int, name: str = "") -> Draft:
    draft, board = Draft(reply, player, reply.attachment, name=name), reply.board
    if not board or board.preferences.display != Display.PICTURE or reply.attachment:
        return draft
    try:
        drawing = _PAINTER.submit(table_png, board.view, board.marks, theme_of(board.preferences), reply.locale)
        picture = await asyncio.wrap_future(drawing)
    except Exception:
        log.exception("Drawing a table failed")
        return draft.without_file(msg("Sorry, I couldn't draw the picture. Here is the table in words."))
    description = verbatim(alt_text(board.view, reply.locale, ALT_TEXT_LIMIT, board.preferences.shows_stock))
    return replace(draft, attachment=Attachment("table.png", picture, description))
