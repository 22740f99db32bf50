"""The JSON forms of a table, a score, advice and a review. Programs get them in a screen's `details`."""

from dataclasses import asdict
from typing import Any

from bot.coach.advice import Advice
from bot.engine.cards import RANK_CODES
from bot.engine.view import View
from bot.review.points import Review
from bot.review.report import report_of
from bot.store.records import Result
from bot.text.markup import without_bold


def score_json(result: Result) -> dict[str, int | None]:
    return {"count": result.scored_moves, "par": result.par}


def table_json(view: View) -> dict[str, Any]:
    """A face-down card is null. Only an open reserve has `cards`, and only limited passes have `turnovers`."""
    reserve = {"count": view.reserve_count, "top": view.reserve_top.code if view.reserve_top else None}
    open_cards = {"cards": [card.code for card in view.reserve_cards]} if view.variant.open_reserve else {}
    piles = zip(view.face_down, view.tableau, strict=True)
    return {
        "base": RANK_CODES[view.base],
        "stock": view.stock_count,
        "waste": [card.code for card in view.waste],
        "reserve": {**reserve, **open_cards},
        "tableau": [[*[None] * face_down, *(card.code for card in pile)] for face_down, pile in piles],
        "foundations": [card.code for card in view.foundation_tops()],
        "seen": [card.code if card else None for card in view.seen],
        "hidden": None if (hidden := view.hidden) is None else sorted(card.code for card in hidden),
        **({} if view.turnovers is None else {"turnovers": view.turnovers}),
    }


def advice_json(advice: Advice, locale: str) -> dict[str, Any]:
    return {
        "line": list(map(str, advice.line)),
        "chance": advice.chance,
        "reason": without_bold(advice.reason, locale),
        "theme": advice.theme.value,
        "gave_up": advice.gave_up,
    }


def review_json(review: Review, locale: str) -> dict[str, Any]:
    return asdict(report_of(review, locale))
