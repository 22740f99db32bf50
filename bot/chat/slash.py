"""Slash commands: their definitions, made from the table of verbs, and what a use of one means."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.engine.errors import Refusal
from bot.notation.commands import Command
from bot.notation.parser import parse
from bot.notation.verbs import VERBS, Option, OptionType, Verb
from bot.text.catalogues import ENGLISH, nearest_locale
from bot.text.messages import Message, translate

Json = dict[str, Any]

_TYPES = discord.AppCommandOptionType
_LOCALES = {each.value: ours for each in discord.Locale if (ours := nearest_locale(each.value)) != ENGLISH}
_SERVERS_AND_USERS = [0, 1]
_SERVERS_DMS_AND_GROUPS = [0, 1, 2]
MANAGER_PERMISSIONS = discord.Permissions(manage_guild=True)
_FOR_MANAGERS: Json = {
    "default_member_permissions": str(MANAGER_PERMISSIONS.value),
    "integration_types": [0],
    "contexts": [0],
}


def definitions() -> list[Json]:
    return [_localised(_definition(verb)) for verb in VERBS.values() if verb.slash]


def _definition(verb: Verb) -> Json:
    definition = {
        "type": discord.AppCommandType.chat_input.value,
        "name": verb.name,
        "description": verb.summary,
        "options": [each for option in verb.options for each in _options(option)],
        "integration_types": _SERVERS_AND_USERS,
        "contexts": _SERVERS_DMS_AND_GROUPS,
    }
    return definition | _FOR_MANAGERS if verb.for_managers else definition


def _options(option: Option) -> list[Json]:
    if option.kind is OptionType.SUBCOMMAND:
        kind = _TYPES.subcommand.value
        return [{"type": kind, "name": name, "description": text} for name, text in option.choices.items()]
    common = {"name": option.name, "description": option.description, "required": option.required}
    if option.kind is OptionType.NUMBER:
        return [common | {"type": _TYPES.integer.value, "min_value": 1}]
    if option.kind is OptionType.PLAYER:
        return [common | {"type": _TYPES.user.value}]
    if option.kind is OptionType.FLAG:
        return [common | {"type": _TYPES.boolean.value}]
    if option.kind is OptionType.TEXT:
        return [common | {"type": _TYPES.string.value, "autocomplete": option.suggests}]
    choices = [{"name": name, "value": value} for value, name in option.choices.items()]
    return [common | {"type": _TYPES.string.value, "choices": choices}]


def _localised(node: Json) -> Json:
    """Adds translations of whatever is a message: descriptions and choices, but no command's or option's name."""
    for key in ("name", "description"):
        if isinstance(text := node.get(key), Message):
            node[f"{key}_localizations"] = {code: translate(text, locale) for code, locale in _LOCALES.items()}
    for child in (*node.get("options", ()), *node.get("choices", ())):
        _localised(child)
    return node


def read_use(data: Mapping[str, Any]) -> str | Command:
    """The command that a slash command stands for. It goes through the same parser as typed text."""
    name: str = data["name"]
    given = {option["name"]: str(option.get("value", "")) for option in data.get("options", ())}
    if name == "move":
        return given.get("moves", "")
    if name == "draw":
        return f"draw x{given.get('times', 1)}"
    verb = VERBS.get(name)
    free = {each.name: given.pop(each.name) for each in (verb.options if verb else ()) if _is_free(each, given)}
    text = " ".join((name, *(f"{key} {value}" for key, value in given.items())))
    try:
        command = parse(text)
    except Refusal:
        return text  # The service will parse it again, and explain what is wrong.
    return replace(command, options={**command.options, **free}) if isinstance(command, Command) else text


def _is_free(option: Option, given: Mapping[str, str]) -> bool:
    return option.kind is OptionType.TEXT and option.name in given
