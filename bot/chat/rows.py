"""Lays a screen's actions out in Discord's rows.

A running table has three, each with something to press: the likeliest moves, the tools, and one menu for everything
else. Only the first can wrap, and advice goes above it, so the tools stay under the thumb.
"""

from collections.abc import Sequence
from itertools import groupby

from bot.play.display.offers import Offer, Worth, sequel_to
from bot.play.display.phrases import page_count
from bot.play.screens import MOST_LISTED, Action, Board, Control, GameVersion, Menu, Picker, Role, Screen, Tone
from bot.text.messages import joined, msg, plural

Row = Sequence[Action] | Menu | Picker

BUTTONS_IN_A_ROW = 5
_BESIDE_ADVICE = 2  # moves shown beside advice; more would push the advice off a phone's screen
_CROWDED = 4  # With fewer buttons for moves than this, there is room for a button that plays two moves.


def rows_of(screen: Screen, page: int = 1) -> list[Row]:
    """`page` is of a table's menu, when its moves don't fit on one."""
    if screen.board and screen.game_version and _in_role(screen, Role.TOOL):
        return _under_table(screen, screen.board, screen.game_version, page)
    rows: list[Row] = []
    for role, controls in groupby(screen.actions, _row_for):
        if role is None:
            rows += [each for each in controls if not isinstance(each, Action)]
        elif role is not Role.TYPED:
            rows += _wrapped([each for each in controls if isinstance(each, Action)])
    return rows


def _row_for(control: Control) -> Role | None:
    if not isinstance(control, Action):
        return None
    return Role.MAIN if control.role is Role.STEP else control.role


def _wrapped(buttons: Sequence[Action]) -> list[Row]:
    """Split buttons into rows of even length."""
    size = page_count(len(buttons), page_count(len(buttons), BUTTONS_IN_A_ROW))
    return [buttons[start : start + size] for start in range(0, len(buttons), size)]


def _in_role(screen: Screen, *roles: Role) -> list[Action]:
    return [each for each in screen.actions if isinstance(each, Action) and each.role in roles]


def _under_table(screen: Screen, board: Board, game_version: GameVersion, page: int) -> list[Row]:
    advice, more = _in_role(screen, Role.STEP, Role.ADVICE)[:BUTTONS_IN_A_ROW], _in_role(screen, Role.MORE)
    others = [offer for offer in board.moves if all(offer.command not in (it.command, it.plays) for it in advice)]
    first = _in_role(screen, Role.MAIN) or _moves(board, others, advice, _in_role(screen, Role.STOCK))
    shown = {action.command for action in first}
    rest = [Action(offer.label, offer.command) for offer in others if offer.command not in shown]
    menu: Row = _menu(rest, more, game_version.game, page) if rest or more else []
    rows = [
        advice,
        first,
        _in_role(screen, Role.TOOL),
        menu,
        _in_role(screen, Role.PAGE, Role.SECONDARY, Role.ELSEWHERE),
    ]
    return [row for row in rows if row]


def _moves(board: Board, offers: Sequence[Offer], advice: Sequence[Action], stock: Sequence[Action]) -> list[Action]:
    advised = any(action.tone is Tone.GOOD for action in advice)
    likeliest = _likeliest(offers, _BESIDE_ADVICE if advised else BUTTONS_IN_A_ROW - len(stock))
    buttons = [Action(offer.label, offer.command) for offer in likeliest]
    has_room = likeliest and not advice and len(buttons) + len(stock) < _CROWDED
    if has_room and (then := sequel_to(board.view, first := likeliest[0], board.moves)):
        buttons.append(Action(joined([first.label, then.label], ", "), f"{first.command}, {then.command}"))
    return [*buttons, *stock]


def _likeliest(offers: Sequence[Offer], room: int) -> list[Offer]:
    """The moves that get buttons.

    Each card gets one before any gets two, and the nearest stock card always gets one.
    """
    useful = [offer for offer in offers if offer.useful]
    firsts = sorted({offer.card: offer for offer in reversed(useful)}.values(), key=useful.index)
    nearest = [offer for offer in firsts if offer.worth is Worth.STOCK][:1]
    kept = list(dict.fromkeys([*firsts[: room - 1], *nearest, *firsts, *useful]))[:room]
    return sorted(kept, key=useful.index)


def _menu(moves: list[Action], commands: list[Action], game: int, page: int) -> Menu:
    """The moves that have no button, then the game's own commands. Moves that don't fit go on further pages."""
    if not moves:
        return Menu(msg("Rules, new game, resign…"), commands)
    prompt = plural("{count} more move, rules, new game…", "{count} more moves, rules, new game…", len(moves))
    if len(moves) + len(commands) <= MOST_LISTED:
        return Menu(prompt, [*moves, *commands])
    size = MOST_LISTED - len(commands) - 1
    pages = page_count(len(moves), size)
    index = (page - 1) % pages
    label = msg("More moves… (page {page} of {pages})", page=index + 1, pages=pages)
    turn = Action(label, f"show {game} {(index + 1) % pages + 1}")
    return Menu(prompt, [*moves[index * size : (index + 1) * size], turn, *commands])
