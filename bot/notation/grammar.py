"""Reads one step of a line: a move, a draw or a shortcut."""

import re

from bot.engine.cards import CARD_BY_CODE, Card
from bot.engine.errors import Ambiguous, NearMiss, Refusal, Unreadable
from bot.engine.moves import Area, Pile
from bot.engine.variants import MOST_PILES
from bot.notation.commands import MOST_STEPS, Draws, Shortcut, TypedMove, TypedStep
from bot.notation.games import game_named, refuse_other_solitaires
from bot.notation.options import did_you_mean, read_options
from bot.notation.spelling import CARD_WORDS, as_typed, closed_up, nearest, quote, rank_first, short_tens, tidy
from bot.notation.verbs import STEP_VERBS, VERBS, OptionType
from bot.notation.vocabulary import phrases
from bot.text.messages import Message, joined, msg

MOST_FOUNDATIONS = 16
EXAMPLES = msg("Moves look like `/move t2 f`, `/move w t1` or `/draw`; `/help` has the rest.")

_SHORTCUTS = {shortcut.value: shortcut for shortcut in Shortcut} | {
    "n": Shortcut.NEXT,
    "a": Shortcut.AUTO,
}
_MEANT = {"home": "auto", "all": "auto", "flip": "draw", "turn": "draw", "back": "undo", "give up": "resign"}
_MOST_WORDS_MENDED, _LONGEST_GUESS = 8, 50
_PILE_WORDS = {"tableau": "t", "pile": "t", "reserve": "r", "waste": "w", "stock": "s"} | dict.fromkeys(
    ("foundation", "foundations", "home"), "f"
)
_PILE_WORD = re.compile(rf"(?<![a-z])({'|'.join(_PILE_WORDS)})(?![a-z])")
_LINK = re.compile(r"(?<![a-z])to(?![a-z])|=>|[->]+")
_DRAWS = re.compile(
    r"""d(?:raw)? (?:[ ]?(?:
        (?:x|times[ ]?:)[ ]?([0-9]+) | ([0-9]+)[ ]?(?:x|times?) | (?P<bare>[0-9]+)(?:[ ]cards?)?
    ))? | ([0-9]+)[ ]draws?""",
    re.VERBOSE,
)
ONCE_MORE = re.compile(
    r" (?:again|once(?: more| again)?|(?:one |1 )?more(?: time| card)?|another(?: one| card)?|a card)$"
)
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "twice": "x2"}
_FILLER = re.compile(r"\bthe | please$")
_REPEATED_VERB = re.compile(rf"^(draw|{'|'.join(Shortcut)}) /?(?=\1)")
_A_FOR_TO = re.compile(r" a (?=t[0-9]|f\b)")  # in Spanish and French. Anywhere else, it is an Ace or `auto`.
_CARD = "[2-9atjqk][cdhs]"
_MOVE = re.compile(
    rf"""(?:from[ ])?
    (?P<source>(?!{_CARD})(?:t?[0-9]+(?![0-9])|[rwfs]))? [ ]?
    (?:(?P<card>{_CARD}) (?:[ ]?\+[ ]?(?P<followers>[0-9]{{1,3}}))? (?:[ ]in[ ](?P<draws>[0-9]{{1,3}})[ ]draws?)?)? [ ]?
    (?:(?:>[ ]?)? (?:(?P<onto>{_CARD}) | (?P<target>[tf]?[0-9]+(?![0-9])|[rwfs])))?
    (?:[ ]x?(?P<count>[0-9]{{1,3}})(?:[ ]cards?)?)?""",
    re.VERBOSE,
)


def read_step(text: str, typed: str = "") -> TypedStep:
    """Read tidied text that has lost any leading `move`. A refusal quotes `typed`, the step as it was written."""
    try:
        return _read_known(_REPEATED_VERB.sub("", text), typed or text)
    except LookupError:
        refuse_other_solitaires(text, typed or text)
        bare = " ".join(re.findall(r"(?:[^\W_]|[♣♦♥♠+])+", text))
        unread = msg("I can't read {typed}.", typed=quote(typed or text))
        if guess := _near_miss(text):
            raise NearMiss(joined([unread, did_you_mean(guess)]), guess) from None
        if _near_miss(bare) == bare:
            signs = msg("You typed {typed}, and I can't read the signs in that.", typed=quote(typed or text))
            raise NearMiss(joined([signs, did_you_mean(bare)]), bare) from None
        raise Unreadable(joined([unread, EXAMPLES])) from None


def is_step(text: str) -> bool:
    """Whether tidied text reads, in one way or in several."""
    try:
        _read_known(_REPEATED_VERB.sub("", text))
    except (LookupError, Refusal) as refusal:
        return isinstance(refusal, Ambiguous)
    return True


def short_form(text: str) -> str:
    """Tidied text with piles by their letters and `>` for every way of saying "to"."""
    short = _LINK.sub(">", _PILE_WORD.sub(lambda word: _PILE_WORDS[word[1]], rank_first(text)))
    return _A_FOR_TO.sub(" > ", short_tens(closed_up(re.sub(r"\bt (?=[0-9])", "t", short))))


def _read_known(text: str, typed: str = "") -> TypedStep:
    verb = ONCE_MORE.sub("", text.removesuffix(" please"))
    if verb in _SHORTCUTS:
        return _SHORTCUTS[verb]
    if draws := _DRAWS.fullmatch(" ".join(_NUMBER_WORDS.get(word, word) for word in verb.split())):
        return _read_draws(draws)
    short = short_form(_FILLER.sub("", text))
    if numbered := re.fullmatch("f([0-9]+)", short):
        back = [f"f t{numbered[1]}"] if 1 <= int(numbered[1]) <= MOST_PILES else []
        raise Ambiguous(msg("That could name a foundation, or take a card back from one."), ("f", *back))
    if re.match(r"f[0-9]+ ?>? ?t?[0-9]", short):
        raise Unreadable(msg("Foundations aren't numbered. Name the card to take back, like `/move f 7h t2`."))
    move = _MOVE.fullmatch(short)
    # "home" alone asks for cards to go there, never for one to leave.
    if not move or not (move["source"] or move["card"]) or text == "home":
        raise LookupError(text)
    if text.startswith("home") and (one := re.fullmatch(rf"f (?:({_CARD})|(t?[0-9]))", short)):  # a verb, or a source
        named = one[2] or _read_card(one[1])
        raise Ambiguous(msg("That could mean more than one move."), (f"{named} f", f"f {named}"))
    count = int(move["count"]) if move["count"] else None
    if count == 0:
        raise Unreadable(msg("A move takes at least one card."))
    if (move["followers"] and count) or (move["draws"] and move["source"] not in (None, Area.STOCK)):
        raise LookupError(text)
    return TypedMove(
        source=Area.STOCK if move["draws"] else _read_pile(move["source"], typed),
        card=_read_card(move["card"]),
        target=_read_pile(move["target"], typed),
        count=1 + int(move["followers"]) if move["followers"] else count,
        onto=_read_card(move["onto"]),
        draws=int(move["draws"]) if move["draws"] else None,
    )


def _read_draws(match: re.Match[str]) -> Draws:
    times = int(next(filter(None, match.groups()), "1"))
    if not times:
        raise Unreadable(msg("Draw at least once, like `/draw` or `/draw times:3`."))
    if match["bare"] and 1 < times <= MOST_STEPS:  # the parser refuses more, and names the limit
        if re.fullmatch("d ?(10|[2-9])", match[0]):
            raise Ambiguous(msg("That could be draws, or a diamond."), ("draw", f"draw x{times}", f"{times}♦"))
        raise Ambiguous(msg("Does {number} count cards or draws?", number=times), ("draw", f"draw x{times}"))
    return Draws(times)


def _read_card(text: str | None) -> Card | None:
    return CARD_BY_CODE[text.upper()] if text else None


def _read_pile(text: str | None, typed: str) -> Pile | None:
    if text is None or text.isalpha():
        return Area(text) if text else None
    number = int(text.lstrip("tf"))
    if text.startswith("f"):
        if not 1 <= number <= MOST_FOUNDATIONS:
            raise Unreadable(
                msg("There is no foundation {typed}. Plain `f` finds the right one.", typed=_quote_pile(text, typed))
            )
        return Area.FOUNDATION
    if not 1 <= number <= MOST_PILES:
        raise Unreadable(
            msg("There is no pile {typed}. Piles are `t1` onward, `r`, `w` and `f`.", typed=_quote_pile(text, typed))
        )
    return number - 1


def _quote_pile(name: str, typed: str) -> Message:
    """`T9` as it stands, but only the number of `tableau 9`."""
    return quote(as_typed(name if name in tidy(typed) else name.lstrip("tf"), typed))


def _near_miss(text: str) -> str | None:
    """The text with misspelt words mended, if that makes it a command. Only known words are ever returned."""
    if game := game_named(text):
        return f"new {game.id}"
    typed = text.split()
    if text in _MEANT or not 0 < len(typed) <= _MOST_WORDS_MENDED:
        return _MEANT.get(text)
    verbs = [verb.name for verb in VERBS.values() if verb.listed]
    known = (*verbs, *_PILE_WORDS, *CARD_WORDS, *(word for word in phrases() if " " not in word))
    words = [nearest(word, known) or word if word.isalpha() and len(word) > 2 else word for word in typed]
    if words[0] in verbs and words[0] not in STEP_VERBS:
        return _with_options(words[0], " ".join(typed[1:]))
    mended = " ".join(phrases().get(word, word) for word in words)
    if len(mended) <= _LONGEST_GUESS and is_step(tidy(mended).removeprefix("move ")):
        return mended
    return words[0] if words[0] in STEP_VERBS - {"move"} else None


def _with_options(verb: str, rest: str) -> str | None:
    try:
        options = read_options(VERBS[verb], rest)
    except Refusal:
        return None if rest else verb
    return " ".join(
        [
            verb,
            *(
                options[each.name]
                for each in VERBS[verb].options
                if each.name in options and each.kind is not OptionType.TEXT
            ),
        ]
    )
