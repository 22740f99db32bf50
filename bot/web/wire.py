"""A screen as the JSON that the page lays out. page/wire.d.ts gives its types."""

import asyncio
import base64
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from bot.engine.view import View
from bot.play.display.for_programs import table_json
from bot.play.display.phrases import SHOW_TABLE, bold
from bot.play.features import is_chat_only
from bot.play.screens import Action, Control, DataFile, Figure, Menu, Role, Screen
from bot.preferences import SETTINGS
from bot.render.chart import FLAG_NAMES, Chart
from bot.render.figures import Film, draw
from bot.render.marks import Marks
from bot.render.panel import Panel
from bot.render.theme import theme_of
from bot.render.words import known_reserve
from bot.text.messages import joined, msg_as, translate
from bot.web.cards import Json, marks_of, moves_of, variant_of
from bot.web.text import spans_of
from bot.web.words import BUTTONS, MENU

_ON_THE_TABLE = ("draw", "stock")  # the cards themselves stand for these
_TOOLS = ("undo", "redo", "next", "auto", "finish", "coach")  # the bar has an icon for each, and keeps this order
_ALWAYS_IN_THE_MENU = {action.command.partition(" ")[0] for menu in MENU for action in menu.actions}


async def answer_of(screen: Screen) -> Json:
    if screen.reopen == "settings":
        screen = _as_choices(screen)
    locale, figure = screen.locale, screen.figure
    answer = {"ok": screen.ok, "text": spans_of(screen.text, locale), "locale": locale, "anchor": screen.game_version}
    controls = [each for each in screen.actions if _works_here(each) and each != SHOW_TABLE]
    board = drawing = None
    if shown := screen.board:
        board = _board(screen, shown.heading, shown.view, shown.marks if shown.marks.is_hint else Marks()) | {
            "status": "playing" if shown.status == "playing" else "over",
            "moves": moves_of(shown.view, shown.moves),
            "stamp": stamp_of(screen),
            "deadline": shown.deadline,
        }
    elif figure and isinstance(figure.content, Panel | Film):
        board, controls = _illustration(screen, figure, figure.content), [*controls, SHOW_TABLE]
    elif figure:
        drawing = await _drawing(screen, figure)
    return answer | {"asks": screen.asks, "board": board, "figure": drawing} | _controls(screen, controls)


def stamp_of(screen: Screen) -> str:
    """Differs whenever a table needs showing again."""
    return (
        f"{screen.game_version and tuple(screen.game_version)} {screen.locale} {' '.join(_settings(screen).values())}"
    )


def control_of(control: Action | Menu, locale: str) -> Json:
    if isinstance(control, Menu):
        actions = [control_of(each, locale) for each in control.actions if _works_here(each)]
        return {"prompt": translate(control.prompt, locale), "actions": actions}
    label = translate(control.label, locale)
    return {"label": label, "command": control.command, "tone": control.tone, "enabled": control.enabled}


def _as_choices(screen: Screen) -> Screen:
    """Chat lists the words to type. Here each setting is a menu that shows its value."""
    menus = [
        Menu(
            joined([each.title, getattr(screen.preferences, each.name).label], ": "),
            [Action(value.label, f"settings {each.name} {value}") for value in each.values.values()],
        )
        for each in SETTINGS
        if each.name != "display"
    ]
    return replace(screen, text=bold(BUTTONS["settings"]), actions=menus)


def _works_here(control: Control) -> TypeGuard[Action | Menu]:
    if isinstance(control, Action):
        return control.role is not Role.TYPED and not is_chat_only(control.command)
    return isinstance(control, Menu) and any(map(_works_here, control.actions))


def _controls(screen: Screen, controls: Sequence[Action | Menu]) -> Json:
    """Tools stand in a bar, what is seldom wanted goes in the menu, and the rest goes with the text."""
    tools: dict[str, Action] = {}
    more: list[Action] = []
    offers: list[Action | Menu] = []
    for each in controls:
        if isinstance(each, Menu) or not screen.board:
            offers.append(each)
        elif each.command in _TOOLS and each.role in (Role.TOOL, Role.MORE):
            tools[each.command] = each
        elif each.role is Role.MORE:
            more += [each] if each.command.partition(" ")[0] not in _ALWAYS_IN_THE_MENU else []
        elif each.command not in _ON_THE_TABLE or each.role in (Role.STEP, Role.ADVICE):
            offers.append(each)
    if "undo" in tools:
        tools.setdefault("redo", Action(msg_as("button", "Redo"), "redo", enabled=False))
    places: dict[str, Sequence[Action | Menu]]
    places = {"offers": offers, "tools": [tools[name] for name in _TOOLS if name in tools], "more": more}
    return {place: [control_of(each, screen.locale) for each in held] for place, held in places.items()}


def _settings(screen: Screen) -> dict[str, str]:
    preferences = screen.preferences
    return {"deck": preferences.deck, "contrast": preferences.contrast, "stock": preferences.stock}


def _board(screen: Screen, heading: str, view: View, marks: Marks) -> Json:
    return {
        "heading": spans_of(heading, screen.locale),
        "variant": variant_of(view),
        "table": _table(screen, view),
        "known": spans_of(known_reserve(view), screen.locale) if screen.preferences.shows_stock else [],
        "marks": marks_of(view, marks),
        "impartial": view.hides_hints,
        "settings": _settings(screen),
    }


def _table(screen: Screen, view: View) -> Json:
    return table_json(view if screen.preferences.shows_stock else view.without_memory())


def _illustration(screen: Screen, figure: Figure, content: Panel | Film) -> Json:
    """Shown on the table itself, where it can be looked at but not played."""
    still = {"status": "shown", "moves": [], "stamp": ""}
    if isinstance(content, Panel):
        return _board(screen, content.caption, content.view, content.marks) | still
    film = [_table(screen, view) for view in content.views[1:]]
    return _board(screen, figure.description, content.views[0], Marks()) | still | {"film": film}


async def _drawing(screen: Screen, figure: Figure) -> Json:
    content, locale = figure.content, screen.locale
    assert not isinstance(content, Film | DataFile)
    drawing = {"description": translate(figure.description, locale)}
    if isinstance(content, Chart):
        return drawing | {"chart": _chart(content, locale)}
    _, png = await asyncio.to_thread(draw, content, theme_of(screen.preferences), locale)
    return drawing | {"picture": f"data:image/png;base64,{base64.b64encode(png).decode()}"}


def _chart(chart: Chart, locale: str) -> Json:
    lines = (chart.chances, *chart.taken_back)
    moves = max(*(move for line in lines for move, _ in line), *(flag.position for flag in chart.flags), 1)
    ends = msg_as("picture", "start"), msg_as("picture", "move {move}", move=moves)
    return {
        "title": translate(chart.title, locale),
        "moves": moves,
        "lines": lines,
        "ends": [translate(end, locale) for end in ends],
        "flags": [
            {"move": flag.position, "kind": flag.kind.name.lower(), "name": translate(FLAG_NAMES[flag.kind], locale)}
            for flag in chart.flags
        ],
    }
