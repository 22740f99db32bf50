"""/settings."""

from bot.notation.commands import Command
from bot.notation.verbs import SETTINGS, Option
from bot.play.replies import Choice, Menu, Reply, Row
from bot.play.turn import Turn


async def settings(turn: Turn, command: Command) -> Reply:
    if command.options:
        await turn.store.players.change_preferences(turn.player, command.options)
    values = (await turn.store.players.preferences(turn.player))._asdict()
    lines = ["**Your settings**" + (" are saved, and show from your next table." if command.options else "")]
    lines += [_line(option, values[option.name]) for option in SETTINGS]
    toggles = [
        _choice(option, value)
        for option in SETTINGS
        for value in option.choices
        if len(option.choices) == 2 and value != values[option.name]
    ]
    menus: list[Row] = [
        Menu(option.description, [_choice(option, value) for value in option.choices])
        for option in SETTINGS
        if len(option.choices) > 2
    ]
    return Reply("\n".join(lines), controls=[toggles[:5], *menus])


def _line(option: Option, value: str) -> str:
    others = ", ".join(f"`{other}`" for other in option.choices if other != value)
    return f"{option.description} (`{option.name}`): **{value}**, or {others}"


def _choice(option: Option, value: str) -> Choice:
    return Choice(f"{option.name.capitalize()} → {option.choices[value].lower()}", f"settings {option.name} {value}")
