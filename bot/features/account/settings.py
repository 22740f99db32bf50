"""/settings: shows and changes a player's own settings."""

from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.screens import Action, Audience, Menu, Screen
from bot.preferences import SETTINGS, Leaderboards, Setting, Tables, Value
from bot.text.catalogues import ENGLISH
from bot.text.messages import Message, joined, lines, msg


async def settings(context: Context, command: Command) -> Screen:
    if listing := command.options.get("leaderboards"):
        await context.store.members.choose_listing(context.player, listing, context.now)
    if command.options:
        await context.store.players.change_preferences(context.player, command.options)
    preferences = await context.store.players.preferences(context.player)
    chosen: dict[str, Value] = {setting.name: getattr(preferences, setting.name) for setting in SETTINGS}
    locale = preferences.locale(context.request.locale)
    saved = msg("**Your settings** are saved, and show from your next table.")
    text = lines(
        saved if command.options else msg("**Your settings**"),
        *(_line(each, chosen[each.name], locale) for each in SETTINGS),
    )
    toggles = [
        _action(setting, value, _named(value, locale))
        for setting in SETTINGS
        for value in setting.values.values()
        if len(setting.values) == 2 and value != chosen[setting.name]
    ]
    menus = [
        Menu(setting.description, [_action(setting, value, value.label) for value in setting.values.values()])
        for setting in SETTINGS
        if len(setting.values) > 2
    ]
    keeps_to_self = preferences.tables == Tables.PRIVATE or preferences.leaderboards == Leaderboards.OFF
    audience = Audience.PRIVATE if keeps_to_self else Audience.QUIET
    return Screen(text, audience, actions=[*toggles, *menus], reopen="settings", preferences=preferences)


def _line(setting: Setting, value: Value, locale: str) -> Message:
    others = ", ".join(f"`{other}`" for other in setting.values if other != value)
    facts = {"description": setting.description, "name": setting.name, "value": _named(value, locale), "others": others}
    return msg("{description} (`{name}`): **{value}**, or {others}", **facts)


def _named(value: Value, locale: str) -> str:
    return value if locale == ENGLISH else value.label  # The value that is typed is already an English word.


def _action(setting: Setting, value: Value, name: str) -> Action:
    return Action(joined([setting.title, name], " → "), f"settings {setting.name} {value}")
