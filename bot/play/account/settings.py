"""/settings."""

from dataclasses import asdict

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.replies import Choice, Menu, Reply, Row
from bot.preferences import SETTINGS, Setting, Value
from bot.text.messages import Message, lines, msg, verbatim


async def settings(context: Context, command: Command) -> Reply:
    if command.options:
        await context.store.players.change_preferences(context.player, command.options)
    chosen = asdict(await context.store.players.preferences(context.player))
    saved = msg("**Your settings** are saved, and show from your next table.")
    text = lines(
        saved if command.options else msg("**Your settings**"), *(_line(each, chosen[each.name]) for each in SETTINGS)
    )
    toggles = [
        _choice(setting, value)
        for setting in SETTINGS
        for value in setting.values.values()
        if len(setting.values) == 2 and value != chosen[setting.name]
    ]
    menus: list[Row] = [
        Menu(setting.description, [_choice(setting, value) for value in setting.values.values()])
        for setting in SETTINGS
        if len(setting.values) > 2
    ]
    return Reply(text, controls=[toggles[: context.request.limits.buttons_in_a_row], *menus])


def _line(setting: Setting, value: Value) -> Message:
    others = ", ".join(f"`{other}`" for other in setting.values if other != value)
    facts = {"description": setting.description, "name": setting.name, "value": value, "others": others}
    return msg("{description} (`{name}`): **{value}**, or {others}", **facts)


def _choice(setting: Setting, value: Value) -> Choice:
    return Choice(verbatim(f"{setting.name.capitalize()} → {value.label.lower()}"), f"settings {setting.name} {value}")
