"""A reply as a Discord message."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.chat.custom_ids import ANYONE, CustomId, Destination
from bot.chat.limits import ALT_TEXT_LIMIT, CONTENT_LIMIT
from bot.play.phrases import bold, dotted
from bot.play.replies import Attachment, Audience, Choice, Menu, Reply, Tone, theme_of
from bot.preferences import Display
from bot.render.table import table_png
from bot.render.words import alt_text, text_table
from bot.text.messages import NOTHING, Message, lines, msg, translate, verbatim

log = logging.getLogger(__name__)

# More threads would only crowd the event loop, and each keeps megabytes of freed memory to itself.
_PAINTERS = ThreadPoolExecutor(2, "painter")
# Drawn as emoji, black suits vanish on a dark button. This selector asks for the colour of the text.
_LEGIBLE_SUITS = str.maketrans({suit: f"{suit}\N{VARIATION SELECTOR-15}" for suit in "♣♠"})
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


def mention(player: int) -> str:
    """The only way a name is ever shown: Discord draws it as plain text, and no message may ping."""
    return f"<@{player}>"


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

    def without_file(self, why: Message) -> "Draft":
        return replace(self, attachment=None, footnote=why)

    def for_sending(self) -> dict[str, Any]:
        view = self._view()
        return {"content": self._content(), "files": self._files()} | ({"view": view} if view else {})

    def for_editing(self) -> dict[str, Any]:
        return {"content": self._content(), "attachments": self._files(), "view": self._view()}

    def _words(self, text: Message) -> str:
        return translate(text, self.reply.locale)

    def _content(self) -> str:
        parts = [self.reply.text, self.footnote]
        if board := self.reply.board:
            parts.insert(0, dotted(bold(board.heading), mention(self.player)))
            parts.append(NOTHING if self.attachment else text_table(board.view))
        content = self._words(lines(*parts))
        return content if len(content) <= CONTENT_LIMIT else content[: CONTENT_LIMIT - 1] + "…"

    def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        return [
            discord.File(
                io.BytesIO(self.attachment.data),
                self.attachment.name,
                description=self._words(self.attachment.description),
            )
        ]

    def _view(self) -> discord.ui.View | None:
        if not self.reply.controls:
            return None
        view = discord.ui.View(timeout=None)
        for row, controls in enumerate(self.reply.controls):
            if isinstance(controls, Menu):
                view.add_item(self._select(controls, row))
            else:
                for column, choice in enumerate(controls):
                    view.add_item(self._button(choice, row, column))
        view.stop()  # discord.py sends a stopped view but doesn't keep it; presses are routed by their ids
        return view

    def _button(self, choice: Choice, row: int, column: int) -> discord.ui.Button[discord.ui.View]:
        return discord.ui.Button(
            label=self._words(choice.label).translate(_LEGIBLE_SUITS),
            style=_STYLES[choice.tone],
            disabled=not choice.enabled,
            custom_id=self._custom_id(choice, 5 * row + column, choice.command),
            row=row,
        )

    def _select(self, menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
        choices = menu.choices or [Choice(menu.prompt, "table")]  # even a disabled menu needs an option
        return discord.ui.Select(
            placeholder=self._words(menu.prompt),
            options=[
                discord.SelectOption(label=self._words(choice.label).translate(_LEGIBLE_SUITS), value=choice.command)
                for choice in choices
            ],
            disabled=not menu.choices,
            custom_id=self._custom_id(choices[0], 5 * row, ""),
            row=row,
        )

    def _custom_id(self, choice: Choice, position: int, command: str) -> str:
        if choice.for_anyone:
            return str(CustomId(Destination.NEW, ANYONE, None, position, command))
        destination = (
            Destination.TABLE if self.reply.board else Destination.REPLACE if choice.replaces else Destination.NEW
        )
        return str(CustomId(destination, self.player, self.reply.anchor, position, command))


async def draft_of(reply: Reply, player: int) -> Draft:
    board = reply.board
    if not board or board.preferences.display != Display.PICTURE:
        return Draft(reply, player, reply.attachment)
    try:
        drawing = _PAINTERS.submit(table_png, board.view, board.marks, theme_of(board.preferences), reply.locale)
        picture = await asyncio.wrap_future(drawing)
    except Exception:
        log.exception("Drawing a table failed")
        return Draft(reply, player, footnote=msg("Sorry, I couldn't draw the picture. Here is the table in words."))
    return Draft(
        reply, player, Attachment("table.png", picture, verbatim(alt_text(board.view, reply.locale, ALT_TEXT_LIMIT)))
    )
