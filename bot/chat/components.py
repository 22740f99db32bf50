"""A reply's controls as Discord's rows of buttons and menus."""

import secrets
from collections.abc import Iterable, Sequence

import discord
from discord import ui

from bot.chat.custom_ids import ANYONE, CustomId, Destination, read_custom_id
from bot.chat.limits import DISCORD_LIMITS
from bot.chat.markup import legible
from bot.play.replies import Choice, Menu, Picker, Reply, Tone
from bot.text.messages import Message, translate

Control = ui.Button[ui.View] | ui.Select[ui.View] | ui.UserSelect[ui.View] | ui.ChannelSelect[ui.View]

_CHANNEL_TYPES = {"text channels": ("text", "news"), "channels": ("text", "news", "forum", "voice")}
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


def rows_of(reply: Reply, player: int) -> ui.View | None:
    if not reply.controls:
        return None
    view, builder = ui.View(timeout=None), _Builder(reply, player)
    for number, row in enumerate(filter(None, reply.controls)):
        if isinstance(row, Menu):
            view.add_item(builder.picker(row, number) if isinstance(row, Picker) else builder.menu(row, number))
        else:
            for button in builder.buttons(row, number):
                view.add_item(button)
    view.stop()  # presses are routed by their ids, so discord.py needn't keep it
    return view


def with_menus_reset(message: discord.Message) -> ui.View:
    """A message's own controls again."""
    view = ui.View.from_message(message, timeout=None)
    for menu in view.children:
        if isinstance(menu, ui.Select | ui.UserSelect | ui.ChannelSelect) and (old := read_custom_id(menu.custom_id)):
            menu.custom_id = str(old._replace(position=_fresh_position()))
    view.stop()
    return view


def custom_ids(view: ui.View | None) -> list[str | None]:
    return [getattr(control, "custom_id", None) for control in (view.children if view else ())]


def _fresh_position() -> int:
    # A menu keeps showing the last choice, and won't send it again, until its id changes.
    return 100 + secrets.randbelow(10**9)


class _Builder:
    def __init__(self, reply: Reply, player: int) -> None:
        self._reply, self._player = reply, player

    def buttons(self, choices: Sequence[Choice], row: int) -> Iterable[Control]:
        for position, choice in enumerate(choices, DISCORD_LIMITS.buttons_in_a_row * row):
            yield ui.Button(
                label=self._words(choice.label),
                style=_STYLES[choice.tone],
                disabled=not choice.enabled,
                custom_id=self._custom_id(choice, position, choice.command),
                row=row,
            )

    def menu(self, menu: Menu, row: int) -> Control:
        choices = menu.choices or [Choice(menu.prompt, "table")]  # even a disabled menu needs an option
        return ui.Select(
            placeholder=self._words(menu.prompt),
            options=[discord.SelectOption(label=self._words(choice.label), value=choice.command) for choice in choices],
            disabled=not menu.choices,
            custom_id=self._custom_id(choices[0], _fresh_position(), ""),
            row=row,
        )

    def picker(self, picker: Picker, row: int) -> Control:
        prompt = self._words(picker.prompt)
        custom_id = self._custom_id(Choice(picker.prompt, ""), _fresh_position(), picker.command)
        if picker.of == "members":
            return ui.UserSelect(placeholder=prompt, custom_id=custom_id, row=row)
        return ui.ChannelSelect(
            placeholder=prompt,
            custom_id=custom_id,
            channel_types=[discord.ChannelType[name] for name in _CHANNEL_TYPES[picker.of]],
            default_values=[discord.Object(channel) for channel in picker.picked],
            min_values=0,
            max_values=picker.most,
            row=row,
        )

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
