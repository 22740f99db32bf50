"""Turns a screen into a Discord message."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.attachments import Attachment, attach, in_words
from bot.chat.components import view_of
from bot.chat.limits import ALT_TEXT_LIMIT, CONTENT_LIMIT
from bot.chat.markup import words
from bot.play.display.phrases import bold, dotted
from bot.play.requests import Request
from bot.play.screens import Audience, Screen
from bot.play.service import Service
from bot.preferences import Display
from bot.render.table import table_png
from bot.render.theme import theme_of
from bot.render.words import alt_text, text_table
from bot.text.messages import NOTHING, Message, lines, msg, translate, verbatim

log = logging.getLogger(__name__)

# One thread draws all pictures. More would crowd the event loop, and each would hold on to megabytes of memory.
_PAINTER = ThreadPoolExecutor(1, "painter")


def must_hide(audience: Audience, in_dm: bool) -> bool:
    """Whether the screen must be ephemeral here, because a lasting message would show too much."""
    return audience is Audience.SEALED or (audience is Audience.PRIVATE and not in_dm)


class _Upload(discord.File):
    """Frees its bytes once sent. discord.py would leave them in a reference cycle until a full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


@dataclass(frozen=True, slots=True)
class Draft:
    """A message ready to send, as often as need be."""

    screen: Screen
    player: int
    attachment: Attachment | None = None
    footnote: Message = NOTHING
    name: Message = NOTHING  # the player's name, for a table's heading
    page: int = 1  # the page of a table's menu of moves

    def without_file(self, why: Message) -> "Draft":
        return replace(self, screen=in_words(self.screen), attachment=None, footnote=why)

    def for_sending(self) -> dict[str, Any]:
        view = view_of(self.screen, self.player, self.page)
        message = {"content": self._content(), "files": self._files()} | ({"view": view} if view else {})
        if pinged := self.screen.pings:
            return message | {"allowed_mentions": discord.AllowedMentions(users=[discord.Object(pinged)])}
        return message

    def for_editing(self) -> dict[str, Any]:
        return {
            "content": self._content(),
            "attachments": self._files(),
            "view": view_of(self.screen, self.player, self.page),
        }

    def _content(self) -> str:
        parts = [self.screen.text, self.footnote]
        if board := self.screen.board:
            parts.insert(0, dotted(bold(board.heading), NOTHING if board.shared else self.name))
            parts.append(NOTHING if self.attachment else text_table(board.view, self.screen.preferences.shows_stock))
        content = words(lines(*parts), self.screen.locale)
        return content if len(content) <= CONTENT_LIMIT else content[: CONTENT_LIMIT - 1] + "…"

    def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        return [
            _Upload(
                io.BytesIO(self.attachment.data),
                self.attachment.name,
                description=translate(self.attachment.description, self.screen.locale)[:ALT_TEXT_LIMIT],
            )
        ]


async def draft_of(service: Service, request: Request, screen: Screen, most_bytes: int) -> Draft:
    screen, attachment = await attach(service, request.player, screen, most_bytes=most_bytes)
    return await with_picture(Draft(screen, request.player, attachment, name=request.own_name))


async def with_picture(draft: Draft) -> Draft:
    """The draft with a picture of its table, if it shows one and has no other file."""
    screen, board = draft.screen, draft.screen.board
    if not board or screen.preferences.display != Display.PICTURE or draft.attachment:
        return draft
    try:
        drawing = _PAINTER.submit(table_png, board.view, board.marks, theme_of(screen.preferences), screen.locale)
        picture = await asyncio.wrap_future(drawing)
    except Exception:
        log.exception("Drawing a table failed")
        return draft.without_file(msg("Sorry, I couldn't draw the picture. Here is the table in words."))
    description = verbatim(alt_text(board.view, screen.locale, ALT_TEXT_LIMIT, screen.preferences.shows_stock))
    return replace(draft, attachment=Attachment("table.png", picture, description))
