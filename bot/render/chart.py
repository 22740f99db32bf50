"""A review's chart: the chance of winning through a game, with a numbered flag on each decision that mattered."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.canvas import Canvas
from bot.render.png import encode
from bot.render.theme import Colour, Theme, to_palette
from bot.text.catalogues import ENGLISH
from bot.text.messages import msg, msg_as

_SIZE = (912, 620)
_LEFT, _TOP, _RIGHT, _BOTTOM = 124, 160, 872, 490  # of the plot
_FLAG, _FLAG_ROW = 54, 104
_SMOOTHING = 2  # lines are drawn this many times too large, and then reduced

_Spots = Sequence[tuple[int, int]]


class FlagKind(Enum):
    MISTAKE = auto()
    BAD_LUCK = auto()
    PROOF = auto()
    ADVICE = auto()
    DETOUR = auto()


FLAG_NAMES = {
    FlagKind.MISTAKE: msg("mistake"),
    FlagKind.BAD_LUCK: msg("bad luck"),
    FlagKind.PROOF: msg("losing step"),
    FlagKind.ADVICE: msg("on advice"),
    FlagKind.DETOUR: msg("detour"),
}


class Flag(NamedTuple):
    position: int
    kind: FlagKind


class Chart(NamedTuple):
    title: str
    figure: str
    chances: Sequence[tuple[int, float]]  # (moves played, chance), in order
    flags: Sequence[Flag]
    taken_back: Sequence[Sequence[tuple[int, float]]] = ()  # the chances along lines that were undone
    last_move: int = 0  # the table's own count at the right edge, which may leave out draws


def chart_png(chart: Chart, theme: Theme, locale: str = ENGLISH) -> bytes:
    canvas, lines = Canvas(theme, _SIZE, theme.tray, locale), (chart.chances, *chart.taken_back)
    moves = max(*(position for line in lines for position, _ in line), *(flag.position for flag in chart.flags), 0)

    def across(position: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * position // max(1, moves)

    curve, *undone = ([(across(position), _height(chance)) for position, chance in line] for line in lines)
    flags = sorted(enumerate(chart.flags, 1), key=lambda numbered: numbered[1].position)
    feet = [across(flag.position) for _, flag in flags]
    heads = _spread(feet)
    canvas.image.paste(
        _plot(theme, curve if moves else [*curve, (_RIGHT, curve[0][1])], undone, list(zip(heads, feet, strict=True)))
    )
    canvas.bar(chart.title, "", chart.figure)
    for chance in (0, 0.5, 1):
        _write(canvas, f"{chance:.0%}", _LEFT - 14, _height(chance), 1)
    _write(canvas, msg_as("picture", "start"), _LEFT, _BOTTOM + 32, 0)
    _write(canvas, msg_as("picture", "move {move}", move=chart.last_move), _RIGHT, _BOTTOM + 32, 1)
    for (number, flag), x in zip(flags, heads, strict=True):
        canvas.tag(str(number), _FLAG, *_inks(theme, flag.kind), (x, _FLAG_ROW))
    _legend(canvas, {flag.kind for flag in chart.flags})
    return encode(canvas.image)


def _height(chance: float) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * chance)


def _spread(places: Sequence[int]) -> list[int]:
    """The same places, moved apart just enough for flags not to overlap."""
    pitch, spread = _FLAG + 8, list(places)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + pitch)
    return [min(x, _RIGHT - pitch * (len(spread) - 1 - index)) for index, x in enumerate(spread)]


def _plot(theme: Theme, curve: _Spots, undone: Sequence[_Spots], poles: _Spots) -> Image.Image:
    image = Image.new("RGB", (_SIZE[0] * _SMOOTHING, _SIZE[1] * _SMOOTHING), theme.tray)
    draw = ImageDraw.Draw(image)

    def large(*points: tuple[int, int]) -> list[tuple[int, int]]:
        return [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]

    draw.polygon(large((curve[0][0], _BOTTOM), *curve, (curve[-1][0], _BOTTOM)), theme.felt)
    for y in map(_height, (0, 0.5, 1)):
        draw.line(large((_LEFT, y), (_RIGHT, y)), theme.edge, _SMOOTHING)
    for head, foot in poles:
        draw.line(large((head, _FLAG_ROW + 20), (foot, _TOP - 10), (foot, _BOTTOM)), theme.faint, 3 * _SMOOTHING)
    for line in undone:
        draw.line(large(*line), theme.faint, 4 * _SMOOTHING, joint="curve")
    draw.line(large(*curve), theme.label, 7 * _SMOOTHING, joint="curve")
    return to_palette(image.reduce(_SMOOTHING), theme)


def _inks(theme: Theme, kind: FlagKind) -> tuple[Colour, Colour]:
    """Ink and ground. Slips are light on dark and the others dark on light, so they differ without colour."""
    if kind is FlagKind.MISTAKE:
        return theme.paper, theme.red
    if kind is FlagKind.ADVICE:
        return theme.bar, theme.label
    if kind is FlagKind.DETOUR:
        return theme.paper, theme.back_pattern
    return (theme.black, theme.gold) if kind is FlagKind.BAD_LUCK else (theme.bar, theme.hint)


def _legend(canvas: Canvas, kinds: set[FlagKind]) -> None:
    pitch = (_SIZE[0] - 40) // max(3, len(kinds))
    for place, kind in enumerate(kind for kind in FlagKind if kind in kinds):
        x, y = 30 + pitch * place, _SIZE[1] - 42
        canvas.fill((x, y - 16, x + 32, y + 16), _inks(canvas.theme, kind)[1])
        _write(canvas, FLAG_NAMES[kind], x + 40, y, 0, pitch - 50)


def _write(canvas: Canvas, text: str, x: int, y: int, anchor: float, widest: int = 230) -> None:
    words = canvas.words(text, 34, canvas.theme.label, canvas.theme.tray, widest)
    canvas.image.paste(words, (x - round(words.width * anchor), y - words.height // 2))
