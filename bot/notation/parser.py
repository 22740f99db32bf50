"""The one parser behind /move, text messages, buttons and the terminal."""

import re
import unicodedata

from bot.engine.errors import Ambiguous, NearMiss, Unreadable
from bot.notation.commands import MOST_STEPS, Command, Draws, Line, TypedMove, TypedStep, around
from bot.notation.grammar import EXAMPLES, ONCE_MORE, is_step, read_step
from bot.notation.options import read_options
from bot.notation.spelling import quote, rank_first, tidy
from bot.notation.verbs import STEP_VERBS, VERBS, OptionType
from bot.notation.vocabulary import in_english, yes_no_or_help
from bot.text.messages import Message, joined, msg

MOST_CHARACTERS = 2000

_STANDALONE = VERBS.keys() - STEP_VERBS
_OTHER_NAMES = {"u": "undo", "y": "yes", "?": "help", "statistics": "stats", "setting": "settings", "deal": "new"}
_OTHER_NAMES |= {"challenge": "race"}
# A label may start with an emoji, and a pasted list has bullets or numbers.
_LEAD_IN = re.compile(
    r"(?:[/! \U0001f300-\U0001faff]|(?:moves?|m)(?![^\W\d]) ?:?|move(?=[trwf][0-9 tf])"
    r"|(?:play|show my|open my|[-*•]|\([0-9]+\)) |[0-9]+[.)] (?=[^\W\d]{4}|\S+ \S))*"
)
_VERB = re.compile(r"([^\W\d_]+|\?)(.*)", re.DOTALL)
_FROM_THE_STOCK = re.compile(r"stock (?:10|[2-9atjqk]) ?[cdhs]\b")  # a move, though `stock` alone is a command
SEPARATOR = re.compile(r"[,;\n\r\v\f\x85\u2028\u2029、]|(?<=.)\b(?:then|and)\b", re.IGNORECASE | re.DOTALL)


def parse(text: str) -> Line | Command:
    """Read one line. Raises Unreadable, or Ambiguous for `draw 3`.

    >>> parse("/Move T2 → foundation.") == parse("t2f")
    True
    """
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(
            msg(
                "A line can be up to {most:,} characters long, and that one has {length:,}.",
                most=MOST_CHARACTERS,
                length=len(text),
            )
        )
    plain = unicodedata.normalize("NFKC", text).strip()
    if len(plain) > 2 * MOST_CHARACTERS:  # one ligature can stand for 18 letters, though none of them is a move
        raise Unreadable(joined([msg("I can't read {typed}.", typed=quote(text)), EXAMPLES]))
    pieces = (piece.strip() for piece in SEPARATOR.split(plain))
    written = [(piece, tidied) for piece in pieces if piece and (tidied := tidy(piece).strip(" .!"))]
    parts = [_in_the_move_language(strip_lead_in(tidied)) for _, tidied in written]
    if not parts or not all(parts):
        raise Unreadable(joined([msg("Which move?"), EXAMPLES]))
    verbs = [_standalone_verb(part) for part in parts]
    # A deck may be written out with commas or over several lines.
    is_deck = verbs[0] == "new" and len(re.findall(r"\b(?:10|[2-9atjqk])[cdhs]\b", rank_first(" ".join(parts)))) > 12
    if verbs[0] and (len(parts) == 1 or is_deck):
        return _read_command(verbs[0], " ".join(parts), text, strip_lead_in(written[0][1]))
    if verb := next(filter(None, verbs), None):
        raise Unreadable(msg("`{verb}` goes alone on its line, so nothing was played.", verb=verb))
    steps = _read_steps(parts, [piece for piece, _ in written])
    deliberate = any(_is_deliberate(tidied, step) for (_, tidied), step in zip(written, steps, strict=True))
    return Line(steps, deliberate, tuple(parts))


def strip_lead_in(step: str) -> str:
    """Drop any `/`, `!` and `move` from the front of a tidied step."""
    return _LEAD_IN.sub("", step, count=1)


def _in_the_move_language(part: str) -> str:
    """What follows a command may be free text, such as a deal code, and stays as it is."""
    return part if _standalone_verb(part) else strip_lead_in(in_english(part))


def _standalone_verb(part: str) -> str | None:
    if not (match := _VERB.match(part)):
        return None
    verb = yes_no_or_help(match[1]) or _OTHER_NAMES.get(match[1], match[1])
    if verb not in _STANDALONE or _FROM_THE_STOCK.match(part):
        return None
    # A button's own verb comes with its numbers. Without any, "back" and "try" are only words.
    needs_numbers = any(option.required and option.kind is OptionType.NUMBER for option in VERBS[verb].options)
    return None if needs_numbers and not VERBS[verb].listed and not re.search("[0-9]", part) else verb


def _read_command(verb: str, text: str, typed: str, untranslated: str) -> Command:
    rest = _VERB.sub(r"\2", text, count=1).strip(" ?").removeprefix("/").removeprefix(verb).removesuffix("please")
    if verb == "new":
        rest = re.sub(r"^(?:me )?(?:a )?(?:new )?game(?: of)?\b| game$", "", rest)
    elif all(option.kind is OptionType.NUMBER for option in VERBS[verb].options):
        rest = ONCE_MORE.sub("", f" {rest.strip()}")
    by_name = untranslated.startswith(verb) or bool(yes_no_or_help(text))
    return Command(verb, read_options(VERBS[verb], rest, typed), by_name and VERBS[verb].listed, typed)


def _read_steps(parts: list[str], typed: list[str]) -> tuple[TypedStep, ...]:
    """A question is asked only once every step has been read, since its answer plays them all."""
    if len(parts) > MOST_STEPS:
        raise _too_many_steps()
    steps: list[TypedStep] = []
    questions: list[Ambiguous] = []
    for index, part in enumerate(parts):
        try:
            steps.append(read_step(part, typed[index]))
        except Ambiguous as question:
            questions.append(_placed_question(question, parts, index) if parts[1:] and not questions else question)
        except Unreadable as refusal:
            raise _placed_refusal(refusal, parts, index) if parts[1:] else refusal from None
    if len(questions) + sum(step.times if isinstance(step, Draws) else 1 for step in steps) > MOST_STEPS:
        raise _too_many_steps()
    if questions:
        raise questions[0]
    return tuple(steps)


def _placed_question(question: Ambiguous, parts: list[str], index: int) -> Ambiguous:
    return Ambiguous(_at_step(index, question.question), question.readings, *around(parts, index))


def _placed_refusal(refusal: Unreadable, parts: list[str], index: int) -> Unreadable:
    text = _at_step(index, refusal.message)
    if isinstance(refusal, NearMiss) and all(map(is_step, [strip_lead_in(refusal.guess), *parts[index + 1 :]])):
        return NearMiss(text, refusal.guess, refusal.guess.join(around(parts, index)))
    return Unreadable(text)


def _at_step(index: int, reason: Message) -> Message:
    return msg("Nothing was played. Step {step}: {reason}", step=index + 1, reason=reason)


def _too_many_steps() -> Unreadable:
    return Unreadable(
        msg("A line can hold up to {most} steps, and each draw is one. Nothing was played.", most=MOST_STEPS)
    )


def _is_deliberate(typed: str, step: TypedStep) -> bool:
    names_both_ends = isinstance(step, TypedMove) and (step.target, step.onto) != (None, None)
    return names_both_ends or typed.lstrip("/! ").startswith(tuple(STEP_VERBS))
