"""Reads one step of a line: a move, a draw or a shortcut."""

import re

from bot.engine.cards import CARD_BY_CODE, Card
from bot.engine.errors import Ambiguous, Refusal, Unreadable
from bot.engine.moves import Area, Pile
from bot.engine.variants import MOST_PILES
from bot.notation.commands import Draws, Shortcut, TypedMove, TypedStep
from bot.notation.spelling import CARD_WORDS, nearest, quote, short_tens, tidy
from bot.notation.verbs import VERBS
from bot.text.messages import joined, msg

MOST_FOUNDATIONS = 16
EXAMPLES = msg("Moves look like `t2 f`, `w t1` or `draw`; `/help` has the rest.")

_SHORTCUTS = {shortcut.value: shortcut for shortcut in Shortcut} | {
    "n": Shortcut.NEXT,
    "a": Shortcut.AUTO,
}
_PILE_WORDS = {"tableau": "t", "pile": "t", "reserve": "r", "waste": "w", "stock": "s"} | dict.fromkeys(
    ("foundation", "foundations", "home"), "f"
)
_LINK_WORDS = ("to", "on", "onto", "into")
_PILE_WORD = re.compile(rf"(?<![a-z])({'|'.join(_PILE_WORDS)})(?![a-z])")
_LINK = re.compile(rf"(?<![a-z])(?:{'|'.join(_LINK_WORDS)})(?![a-z])|=>|[->]+")
_DRAWS = re.compile(r"d(?:raw)?(?: ?(?:(?:x|times ?:) ?([0-9]+)|([0-9]+) ?(?:x|times)|(?P<bare>[0-9]+)))?")
_REPEATED_VERB = re.compile(rf"^(draw|{'|'.join(Shortcut)}) /?(?=\1)")
_CARD = "[2-9atjqk][cdhs]"
_MOVE = re.compile(
    rf"""(?:from[ ])?
    (?P<source>(?!{_CARD})(?:t?[0-9]+(?![0-9])|[rwfs]))? [ ]?
    (?P<card>{_CARD})? [ ]?
    (?:(?:>[ ]?)? (?:(?P<onto>{_CARD}) | (?P<target>[tf]?[0-9]+(?![0-9])|[rwfs])))?
    (?:[ ]x?(?P<count>[0-9]{{1,3}})(?:[ ]cards?)?)?""",
    re.VERBOSE,
)


def read_step(text: str) -> TypedStep:
    """Read tidied text that has lost any leading `move`."""
    try:
        return _read_known(_REPEATED_VERB.sub("", text))
    except LookupError:
        bare = " ".join(re.findall("[a-z0-9]+", text))
        guess = _near_miss(text)
        if not guess and _near_miss(bare) == bare:
            raise Unreadable(msg("I can't read the signs in that. Did you mean `{command}`?", command=bare)) from None
        advice = msg("Did you mean `{command}`?", command=guess) if guess else EXAMPLES
        raise Unreadable(joined([msg("I can't read {typed}.", typed=quote(text)), advice])) from None


def short_form(text: str) -> str:
    """Tidied text with piles by their letters and `>` for every way of saying "to"."""
    short = _LINK.sub(">", _PILE_WORD.sub(lambda word: _PILE_WORDS[word[1]], short_tens(text)))
    return re.sub(r"\bt (?=[0-9])", "t", short)


def _read_known(text: str) -> TypedStep:
    if text in _SHORTCUTS:
        return _SHORTCUTS[text]
    if draws := _DRAWS.fullmatch(text):
        return _read_draws(draws)
    short = short_form(text)
    if re.match(r"f[0-9]+ ?>? ?t?[0-9]", short) and not re.match(r"f[0-9]+$", short):
        raise Unreadable(msg("Foundations aren't numbered. Name the card to take back, like `f 7h t2`."))
    move = _MOVE.fullmatch(short)
    if not move or not (move["source"] or move["card"]):
        raise LookupError(text)
    if move["count"] and not int(move["count"]):
        raise Unreadable(msg("A move takes at least one card."))
    return TypedMove(
        source=_read_pile(move["source"]),
        card=_read_card(move["card"]),
        target=_read_pile(move["target"]),
        count=int(move["count"]) if move["count"] else None,
        onto=_read_card(move["onto"]),
    )


def _read_draws(match: re.Match[str]) -> Draws:
    times = int(next(filter(None, match.groups()), "1"))
    if not times:
        raise Unreadable(msg("Draw at least once, like `draw` or `draw x3`."))
    if match["bare"] and times > 1:
        count = min(times, 999)
        raise Ambiguous(msg("Does {number} count cards or draws?", number=count), ("draw", f"draw x{count}"))
    return Draws(times)


def _read_card(text: str | None) -> Card | None:
    return CARD_BY_CODE[text.upper()] if text else None


def _read_pile(text: str | None) -> Pile | None:
    if text is None or text.isalpha():
        return Area(text) if text else None
    number = int(text.lstrip("tf"))
    if text.startswith("f"):
        if not 1 <= number <= MOST_FOUNDATIONS:
            raise Unreadable(msg("There is no foundation {typed}. Plain `f` finds the right one.", typed=quote(text)))
        return Area.FOUNDATION
    if not 1 <= number <= MOST_PILES:
        raise Unreadable(msg("There is no pile {typed}. Piles are `t1` onward, `r`, `w` and `f`.", typed=quote(text)))
    return number - 1


def _near_miss(text: str) -> str | None:
    """The text with misspelt words mended, if that makes it a command. Only known words are ever returned."""
    verbs = [verb.name for verb in VERBS.values() if verb.listed]
    known = (*verbs, *_PILE_WORDS, *CARD_WORDS, *_LINK_WORDS)
    words = [nearest(word, known) or word if word.isalpha() and len(word) > 2 else word for word in text.split()[:8]]
    if words and words[0] in verbs and words[0] != "move" and words[0] != text.split()[0]:
        return words[0]
    mended = " ".join(words)
    try:
        _read_known(tidy(mended).removeprefix("move "))
    except (LookupError, Refusal):
        return None
    return mended if len(mended) < 60 else None
