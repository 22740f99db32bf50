"""The one parser behind /move, text messages, buttons and the terminal."""

import re

from bot.engine.errors import Unreadable
from bot.notation.commands import Command, Draws, Line, Shortcut, TypedMove, TypedStep
from bot.notation.grammar import EXAMPLES, read_step
from bot.notation.options import read_options
from bot.notation.spelling import tidy
from bot.notation.verbs import VERBS
from bot.text.messages import joined, msg

MOST_CHARACTERS = 2000
MOST_STEPS = 200

_STEP_VERBS = {"move", "draw", *Shortcut}
_STANDALONE = VERBS.keys() - _STEP_VERBS
_OTHER_NAMES = {"u": "undo", "y": "yes", "?": "help", "statistics": "stats", "setting": "settings"}
_LEAD_IN = re.compile(r"(?:[/! ]|moves?(?![a-z]) ?:?|move(?=[trwf][0-9 tf])|m(?![a-z]))*")
_VERB = re.compile(r"([a-z]+|\?)(.*)", re.DOTALL)
SEPARATOR = re.compile(r"[,;\n]")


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
    typed = [part for part in (part.strip(" .!") for part in SEPARATOR.split(tidy(text))) if part]
    parts = [strip_lead_in(part) for part in typed]
    if not parts or not all(parts):
        raise Unreadable(joined([msg("Which move?"), EXAMPLES]))
    verbs = [_standalone_verb(part) for part in parts]
    # A deck may be written out with commas or over several lines.
    is_deck = verbs[0] == "new" and len(re.findall(r"\b(?:10|[2-9atjqk])[cdhs]\b", " ".join(parts))) > 12
    if verbs[0] and (len(parts) == 1 or is_deck):
        return _read_command(verbs[0], " ".join(parts))
    if verb := next(filter(None, verbs), None):
        raise Unreadable(msg("`{verb}` goes alone on its line, so nothing was played.", verb=verb))
    if len(parts) > MOST_STEPS:
        raise _too_many_steps()
    steps = tuple(_read_numbered_step(part, number, len(parts)) for number, part in enumerate(parts, 1))
    if sum(step.times if isinstance(step, Draws) else 1 for step in steps) > MOST_STEPS:
        raise _too_many_steps()
    return Line(steps, any(map(_is_deliberate, typed, steps)))


def strip_lead_in(step: str) -> str:
    """Drop any `/`, `!` and `move` from the front of a tidied step."""
    return _LEAD_IN.sub("", step, count=1)


def _standalone_verb(part: str) -> str | None:
    match = _VERB.match(part)
    verb = _OTHER_NAMES.get(match[1], match[1]) if match else None
    return verb if verb in _STANDALONE else None


def _read_command(verb: str, text: str) -> Command:
    rest = _VERB.sub(r"\2", text, count=1).strip().removeprefix("/").removeprefix(verb)
    if verb == "new":
        rest = re.sub(r"^game\b", "", rest)
    return Command(verb, read_options(VERBS[verb], rest), deliberate=text.startswith(verb) and VERBS[verb].listed)


def _read_numbered_step(part: str, number: int, steps: int) -> TypedStep:
    try:
        return read_step(part)
    except Unreadable as refusal:
        if steps == 1:
            raise
        raise Unreadable(
            msg("Nothing was played. Step {step}: {reason}", step=number, reason=refusal.message)
        ) from None


def _too_many_steps() -> Unreadable:
    return Unreadable(
        msg("A line can hold up to {most} steps, and each draw is one. Nothing was played.", most=MOST_STEPS)
    )


def _is_deliberate(typed: str, step: TypedStep) -> bool:
    names_both_ends = isinstance(step, TypedMove) and (step.target, step.onto) != (None, None)
    return names_both_ends or typed.lstrip("/! ").startswith(tuple(_STEP_VERBS))
