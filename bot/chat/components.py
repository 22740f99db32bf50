"""A reply's controls as Discord's rows of buttons and menus."""

import secrets
from collections.abc import Sequence
from typing import Any

import discord

from bot.chat.custom_ids import ANYONE, CustomId, Destination, read_custom_id
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.markup import legible
from bot.play.replies import Choice, Menu, Picker, Reply, Tone
from bot.text.messages import Message, translate

Json = dict[str, Any]

_ROW, _BUTTON, _MENU = (discord.ComponentType[name].value for name in ("action_row", "button", "select"))
_CHANNEL_TYPES = {"text channels": ("text", "news"), "channels": ("text", "news", "forum", "voice")}
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary.value,
    Tone.PRIMARY: discord.ButtonStyle.primary.value,
    Tone.GOOD: discord.ButtonStyle.success.value,
    Tone.DANGER: discord.ButtonStyle.danger.value,
}


class Rows(discord.ui.View):
    """Plain JSON, which is far cheaper than discord.py's items. Presses are routed by their ids, so it isn't kept."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self._rows


def rows_of(reply: Reply, player: int) -> Rows | None:
    builder = _Builder(reply, player)
    rows = [
        [builder.picker(row) if isinstance(row, Picker) else builder.menu(row)]
        if isinstance(row, Menu)
        else builder.buttons(row, number)
        for number, row in enumerate(reply.controls)
    ]
    return Rows([{"type": _ROW, "components": row} for row in rows if row]) if rows else None


def with_menus_reset(message: discord.Message) -> Rows:
    """A message's own controls again."""
    rows: list[Any] = [row.to_dict() for row in message.components]
    for control in (control for row in rows for control in row["components"]):
        if control["type"] != _BUTTON and (old := read_custom_id(control["custom_id"])):
            control["custom_id"] = str(old._replace(position=_fresh_position()))
    return Rows(rows)


def _fresh_position() -> int:
    # A menu keeps showing the last choice, and won't send it again, until its id changes.
    return 100 + secrets.randbelow(10**9)


class _Builder:
    def __init__(self, reply: Reply, player: int) -> None:
        self._reply, self._player = reply, player

    def buttons(self, choices: Sequence[Choice], row: int) -> list[Json]:
        return [
            {
                "type": _BUTTON,
                "label": self._words(choice.label),
                "style": _STYLES[choice.tone],
                "disabled": not choice.enabled,
                "custom_id": self._custom_id(choice, DISCORD_LIMITS.buttons_in_a_row * row + column, choice.command),
            }
            for column, choice in enumerate(choices)
        ]

    def menu(self, menu: Menu) -> Json:
        choices = menu.choices or [Choice(menu.prompt, "table")]  # even a disabled menu needs an option
        return {
            "type": _MENU,
            "placeholder": self._words(menu.prompt),
            "options": [{"label": self._words(choice.label), "value": choice.command} for choice in choices],
            "disabled": not menu.choices,
            "custom_id": self._custom_id(choices[0], _fresh_position(), ""),
        }

    def picker(self, picker: Picker) -> Json:
        control = {
            "type": discord.ComponentType.user_select.value,
            "placeholder": self._words(picker.prompt),
            "custom_id": self._custom_id(Choice(picker.prompt, ""), _fresh_position(), picker.command),
        }
        if picker.of == "members":
            return control
        return control | {
            "type": discord.ComponentType.channel_select.value,
            "channel_types": [discord.ChannelType[name].value for name in _CHANNEL_TYPES[picker.of]],
            "default_values": [{"id": str(channel), "type": "channel"} for channel in picker.picked],
            "min_values": 0,
            "max_values": picker.most,
        }

    def _words(self, text: Message) -> str:
        return legible(translate(text, self._reply.locale))

    def _custom_id(self, choice: Choice, position: int, command: str) -> str:
        if choice.for_anyone:
            # A shared message is no table, so the answer itself is a new message either way.
            shared = Destination.TABLE if choice.keeps_up else Destination.NEW
            return str(CustomId(shared, ANYONE, None, position, command))
        destination = Destination.TABLE if self._reply.board else Destination.REPLACE
        return str(
            CustomId(
                destination if choice.replaces else Destination.NEW, self._player, self._reply.anchor, position, command
            )
        )
