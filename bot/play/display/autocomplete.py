"""Completions for a half-typed line of moves. They are made from the view, so they never reveal a hidden card."""

import re

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.shortcuts import home_moves
from bot.engine.view import View
from bot.notation.commands import Command, Line, Shortcut, TypedMove
from bot.notation.describe import place, spelled_command, warning_of_last_pass
from bot.notation.foresee import foresee
from bot.notation.grammar import short_form
from bot.notation.parser import SEPARATOR, parse, strip_lead_in
from bot.notation.spelling import tidy
from bot.notation.vocabulary import in_english
from bot.play.display.offers import Offer, offers_for, on_show
from bot.play.screens import MOST_LISTED, Suggestion
from bot.search.finish import can_finish
from bot.text.messages import verbatim

LONGEST_SUGGESTION = 100


def suggest_moves(view: View | None, typed: str, shows_stock: bool = True) -> list[Suggestion]:
    """If what was typed is already a whole command, it is listed first, so that Enter never sends a different one."""
    typed = typed.strip()
    if len(typed) > LONGEST_SUGGESTION:
        return []
    last = SEPARATOR.split(typed)[-1]
    earlier = typed.removesuffix(last)
    lead = f"{earlier} " if earlier else ""
    suggestions = [Suggestion(typed, typed)] if _is_complete(view, typed) else []
    for name, value in _open_steps(view, earlier, shows_stock) if view else ():
        if _matches(last, name) and len(lead + name) <= LONGEST_SUGGESTION and lead + value != typed:
            suggestions.append(Suggestion(lead + name, lead + value))
    return suggestions[:MOST_LISTED]


def _is_complete(view: View | None, typed: str) -> bool:
    try:
        line = parse(typed)
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous)
    if isinstance(line, Command) or not view:
        return True
    last = line.steps[-1]
    # A source with no target, such as `w`, is a whole command only if that card can be played.
    source_only = isinstance(last, TypedMove) and last.target is None and last.onto is None
    return not source_only or len(line.steps) > 1 or bool(foresee(view, line))


def _open_steps(view: View, earlier: str, shows_stock: bool) -> list[Suggestion]:
    if not earlier.strip(" ,;\n"):
        return _steps_on(view, shows_stock)
    try:
        line = parse(earlier)
    except Refusal:
        return []
    known = view if shows_stock else view.without_memory()
    views = foresee(known, line) if isinstance(line, Line) and Shortcut.FINISH not in line.steps else []
    if not views:
        return []
    first, *others = (_steps_on(each, shows_stock) for each in views)
    return [step for step in first if all(step in other for other in others)]


def _steps_on(view: View, shows_stock: bool) -> list[Suggestion]:
    verbs = {"finish": can_finish(view), "auto": any(home_moves(view)), "draw": view.can_draw}
    offers = on_show(offers_for(view), shows_stock)
    return [
        *(Suggestion(_spelled(view, offer), offer.command) for offer in offers if offer.useful),
        *(Suggestion(verb, verb) for verb, is_open in verbs.items() if is_open),
        *(Suggestion(_spelled(view, offer), offer.command) for offer in offers if not offer.useful),
    ]


def _spelled(view: View, offer: Offer) -> str:
    """The offer's command, written so that it names the card."""
    if not offer.draws:
        return spelled_command(view, offer.move)
    return warning_of_last_pass(verbatim(f"s {offer.card} → {place(offer.move.target)}"), view, offer.draws)


def _matches(typed: str, step: str) -> bool:
    """Whether the typed text is the start of this step.

    The step may be typed by pile, card or both, with `t2` or `2`.
    """
    begun, words = "".join(_words(typed)), _words(step)
    if len(words) != 3:
        return "".join(words).startswith(begun)
    source, card, target = words
    sources, targets = (source, source.removeprefix("t")), (target, target.removeprefix("t"))
    starts = (*sources, card, *(each + card for each in sources))
    return any((start + end).startswith(begun) for start in starts for end in targets)


def _words(step: str) -> list[str]:
    return re.sub("t([cdhs])", r"10\1", short_form(in_english(strip_lead_in(tidy(step))))).replace(">", " ").split()
