"""A screen's actions as Discord's rows of buttons and menus."""

import secrets
from collections.abc import Iterable, Sequence

import discord
from discord import ui

from bot.chat.custom_ids import ANYONE, CustomId, Destination, read_custom_id
from bot.chat.markup import words
from bot.chat.rows import BUTTONS_IN_A_ROW, rows_of
from bot.play.screens import Action, Menu, Picker, Role, Screen, Tone, Upkeep
from bot.text.messages import Message

Component = ui.Button[ui.View] | ui.Select[ui.View] | ui.UserSelect[ui.View] | ui.ChannelSelect[ui.View]

_CHANNEL_TYPES = {"text channels": ("text", "news"), "channels": ("text", "news", "forum", "voice")}
_STYLES = {
    Tone.PLAIN: discord.ButtonStyle.secondary,
    Tone.PRIMARY: discord.ButtonStyle.primary,
    Tone.GOOD: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


def view_of(screen: Screen, player: int, page: int = 1) -> ui.View | None:
    if not (rows := rows_of(screen, page)):
        return None
    view, builder = ui.View(timeout=None), _Builder(screen, player)
    for number, row in enumerate(rows):
        if isinstance(row, Menu | Picker):
            view.add_item(builder.picker(row, number) if isinstance(row, Picker) else builder.menu(row, number))
        else:
            for button in builder.buttons(row, number):
                view.add_item(button)
    view.stop()  # Presses are routed by their ids, so discord.py needn't keep the view in memory.
    return view


def with_menus_reset(message: discord.Message) -> ui.View:
    """The controls that a message already has, with its menus' choices cleared."""
    view = ui.View.from_message(message, timeout=None)
    for menu in view.children:
        if isinstance(menu, ui.Select | ui.UserSelect | ui.ChannelSelect) and (old := read_custom_id(menu.custom_id)):
            menu.custom_id = str(old._replace(position=_fresh_position()))
    view.stop()
    return view


def custom_ids(view: ui.View | None) -> list[str | None]:
    return [getattr(control, "custom_id", None) for control in (view.children if view else ())]


def _fresh_position() -> int:
    # Discord keeps showing a menu's last choice, and won't send that choice again, until the menu's id changes.
    return 100 + secrets.randbelow(10**9)


class _Builder:
    def __init__(self, screen: Screen, player: int) -> None:
        self._screen, self._player = screen, player

    def buttons(self, actions: Sequence[Action], row: int) -> Iterable[Component]:
        for position, action in enumerate(actions, BUTTONS_IN_A_ROW * row):
            yield ui.Button(
                label=self._words(action.label),
                style=_STYLES[action.tone],
                disabled=not action.enabled,
                custom_id=self._custom_id(action, position, action.command),
                row=row,
            )

    def menu(self, menu: Menu, row: int) -> Component:
        actions = menu.actions or [Action(menu.prompt, "table")]  # even a disabled menu needs an option
        return ui.Select(
            placeholder=self._words(menu.prompt),
            options=[discord.SelectOption(label=self._words(action.label), value=action.command) for action in actions],
            disabled=not menu.actions,
            custom_id=self._custom_id(actions[0], _fresh_position(), ""),
            row=row,
        )

    def picker(self, picker: Picker, row: int) -> Component:
        prompt = self._words(picker.prompt)
        custom_id = self._custom_id(Action(picker.prompt, ""), _fresh_position(), picker.command)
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
        return words(text, self._screen.locale)

    def _custom_id(self, action: Action, position: int, command: str) -> str:
        if action.for_anyone:
            # A press on a live message also refreshes that message. The player's own answer is always a new message.
            keeps_up = action.replaces and self._screen.topic and self._screen.topic.upkeep is Upkeep.LIVE
            shared = Destination.TABLE if keeps_up else Destination.NEW
            return str(CustomId(shared, ANYONE, None, position, command))
        destination = Destination.TABLE if self._screen.board and action.role is not Role.PAGE else Destination.REPLACE
        return str(
            CustomId(
                destination if action.replaces else Destination.NEW,
                ANYONE if self._screen.board and self._screen.board.shared else self._player,
                self._screen.game_version,
                position,
                command,
            )
        )
