"""A screen as the JSON that the page lays out. page/wire.d.ts gives its types."""

import asyncio
import base64
from collections.abc import Sequence
from typing import TypeGuard

from bot.engine.count import count_words
from bot.engine.view import View
from bot.play.display.for_programs import table_json
from bot.play.display.phrases import LOOK_THROUGH, REPLAY, SHOW_TABLE, dotted
from bot.play.features import is_chat_only
from bot.play.screens import Action, Board, Control, DataFile, Figure, Menu, Role, Screen, Tone
from bot.preferences import SETTINGS
from bot.render.chart import FLAG_NAMES, Chart
from bot.render.figures import Film, Legend, draw
from bot.render.marks import Marks
from bot.render.panel import Panel
from bot.render.theme import theme_of
from bot.render.words import known_cards
from bot.text.messages import Message, msg_as, translate, without_narration
from bot.web.cards import Json, marks_of, moves_of, plan_of, variant_of
from bot.web.notation import in_plain_words
from bot.web.text import spans_of

_ON_THE_TABLE = ("draw", "stock")  # the cards themselves stand for these
_USUAL_TOOLS = ("undo", "next", "auto", "finish", "coach")
_ALWAYS_IN_THE_MENU = ("new", "variants", "daily", "puzzle", "rules", "games", "stats", "settings", "help")


async def answer_of(screen: Screen, now: int) -> Json:
    locale, figure = screen.locale, screen.figure
    controls = [each for each in screen.actions if _works_here(each) and each != SHOW_TABLE]
    board = drawing = None
    if screen.board:
        board = _playable(screen, screen.board, now)
    elif figure and isinstance(figure.content, Panel | Film):
        board, controls = _illustration(screen, figure.content), [*controls, SHOW_TABLE]
    elif figure:
        drawing = await _drawing(screen, figure)
    return {
        "ok": screen.ok,
        "asks": screen.asks,
        "text": spans_of(without_narration(screen.text), locale),
        "spoken": "".join(span["text"] for span in spans_of(screen.text, locale)),
        "locale": locale,
        "version": screen.game_version,
        "board": board,
        "figure": drawing,
        **_controls(screen, controls),
    }


def stamp_of(screen: Screen) -> str:
    """Changes whenever the page must fetch the table again: after a move, or a change of settings."""
    return (
        f"{screen.game_version and tuple(screen.game_version)} {screen.locale} {' '.join(_settings(screen).values())}"
    )


def control_of(control: Action | Menu, locale: str) -> Json:
    if isinstance(control, Menu):
        actions = [control_of(each, locale) for each in control.actions if _works_here(each)]
        return {"prompt": translate(control.prompt, locale), "actions": actions}
    label = in_plain_words(translate(control.label, locale), locale)
    return {"label": label, "command": control.command, "tone": control.tone, "enabled": control.enabled}


def _works_here(control: Control) -> TypeGuard[Action | Menu]:
    if isinstance(control, Action):
        return control.role is not Role.TYPED and not is_chat_only(control.command)
    return isinstance(control, Menu) and any(map(_works_here, control.actions))


def _controls(screen: Screen, controls: Sequence[Action | Menu]) -> Json:
    places: dict[str, list[Action | Menu]] = {"offers": [], "tools": [], "more": []}
    for each in controls:
        if place := _place_for(each, screen, screen.board) if isinstance(each, Action) and screen.board else "offers":
            places[place].append(each)
    tools = [each.command for each in places["tools"] if isinstance(each, Action)]
    if "undo" in tools and "redo" not in tools:
        places["tools"].append(Action(msg_as("button", "Redo"), "redo", enabled=False))
    return {place: [control_of(each, screen.locale) for each in held] for place, held in places.items()}


def _place_for(action: Action, screen: Screen, board: Board) -> str | None:
    """Tools stand in the bar, what is seldom wanted goes in the menu, and the rest goes with the text."""
    verb = action.command.partition(" ")[0]
    if board.status != "playing":
        return None if board.on_record and action.command in _ALWAYS_IN_THE_MENU else "offers"
    if action.role is Role.MORE:
        return "tools" if verb == "redo" else None if verb in _ALWAYS_IN_THE_MENU else "more"
    if _is_lesson_step(action):
        return "offers" if action.label == LOOK_THROUGH else None  # eleven taps on the stock would teach nothing
    if action.command in _ON_THE_TABLE and action.role is not Role.ADVICE:
        return None
    if action.role is Role.STOCK and board.view.variant.staircase:
        return None  # people expect to play such a game a draw at a time
    if action.role is Role.TOOL and verb in _USUAL_TOOLS:
        return "tools"
    # A puzzle and the lesson have none of the usual tools, so their own buttons can stand in the bar.
    bar_is_free = not any(isinstance(each, Action) and each.command in _USUAL_TOOLS for each in screen.actions)
    is_own_tool = action.role is Role.TOOL or any(map(_is_lesson_step, screen.actions))
    return "tools" if bar_is_free and is_own_tool else "offers"


def _settings(screen: Screen) -> dict[str, str]:
    return {each.name: getattr(screen.preferences, each.name) for each in SETTINGS}


def _is_lesson_step(control: Control) -> bool:
    """A button that only makes the move which the marks show. The page teaches that move by hand instead."""
    return isinstance(control, Action) and control.role is Role.STEP and control.tone is Tone.GOOD


def _playable(screen: Screen, shown: Board, now: int) -> Json:
    view, advice, score = shown.view, screen.details.get("advice"), screen.details.get("score")
    return _board(screen, shown.heading, view, shown.marks if shown.marks.is_hint else Marks()) | {
        "status": "playing" if shown.status == "playing" else "over",
        "moves": moves_of(view, shown.moves),
        "plan": plan_of(advice["line"]) if advice and advice["line"] else None,
        "teaches": any(map(_is_lesson_step, screen.actions)),
        "stamp": stamp_of(screen),
        # The page is told the time left, because the browser's clock may be wrong.
        "countdown": shown.deadline and {"ms": shown.deadline - now, "result": screen.reopen},
        "clock": shown.clock._asdict() if shown.on_record else None,
        "score": translate(count_words(view.variant, score["count"]), screen.locale) if score else "",
    }


def _board(screen: Screen, heading: str, view: View, marks: Marks) -> Json:
    # The game's name gets a line of its own, so that a narrow screen never cuts off the count or the par.
    title, *facts = heading.parts if isinstance(heading, Message) and heading.separator == " · " else [heading]
    return {
        "heading": spans_of(title, screen.locale),
        "facts": translate(dotted(*facts), screen.locale),
        "variant": variant_of(view),
        "table": _table(screen, view),
        "known": spans_of(known_cards(view), screen.locale) if screen.preferences.shows_stock else [],
        "marks": marks_of(view, marks),
        "hidesHints": view.hides_hints,
        "settings": _settings(screen),
    }


def _table(screen: Screen, view: View) -> Json:
    return table_json(view if screen.preferences.shows_stock else view.without_memory())


def _illustration(screen: Screen, content: Panel | Film) -> Json:
    """Shown on the table itself, where it can be looked at but not played."""
    still = {"status": "shown", "moves": [], "stamp": ""}
    if isinstance(content, Panel):
        return _board(screen, content.caption, content.view, content.marks) | still
    film = [_table(screen, view) for view in content.views[1:]]
    return (
        _board(screen, dotted(REPLAY, content.views[0].variant.name), content.views[0], Marks())
        | still
        | {"film": film}
    )


async def _drawing(screen: Screen, figure: Figure) -> Json:
    content, locale = figure.content, screen.locale
    assert not isinstance(content, Film | DataFile)
    drawing = {"description": in_plain_words(translate(figure.description, locale), locale)}
    if isinstance(content, Chart):
        return drawing | {"chart": _chart(content, locale)}
    if isinstance(content, Legend):
        return drawing | {"example": {"variant": variant_of(content.view), "table": table_json(content.view)}}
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
