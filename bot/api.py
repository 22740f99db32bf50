"""Canfield, Klondike and their relatives as a library: the rules, the move language, the solver and the coach.

It needs only the standard library.

>>> game = Game("canfield", deal="CHZR-MHW4-F89D")
>>> game.play("draw")
'Drew 6♦.'
>>> game.seen[:4]
['9D', '6H', '6D', None]
"""

import copy
import random
from collections.abc import Iterable
from dataclasses import dataclass

from bot.coach.advice import advise
from bot.engine.cards import RANK_LABELS, Card, write_cards
from bot.engine.deals import Deal
from bot.engine.errors import Ambiguous, IllegalMove, Refusal, Unreadable
from bot.engine.history import History, Start
from bot.engine.moves import Area, Pile, pile_name, read_move
from bot.engine.position import StartingPosition, read_position, write_position
from bot.engine.stock import turnovers_left
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.engine.view import View
from bot.notation.commands import Command
from bot.notation.deals import read_deal
from bot.notation.games import game_named
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.puzzles.explanations import task_of, why_missed
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import read_puzzle
from bot.puzzles.supply import KINDS, nearest, shipped, shortlist, wish_for
from bot.review.build import Played, review_of
from bot.review.report import Report, report_of
from bot.search.solver import Verdict, solve_short
from bot.text.catalogues import ENGLISH
from bot.text.markup import without_bold

__all__ = [
    "VARIANTS",
    "Advice",
    "AmbiguousMove",
    "Game",
    "IllegalMove",
    "Puzzle",
    "Report",
    "Solution",
    "UnreadableMove",
    "Verdict",
]


class UnreadableMove(IllegalMove):
    """Text that is not in the move language."""


class AmbiguousMove(IllegalMove):
    """Text that could mean several moves. `readings` holds an exact text for each."""

    readings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Solution:
    verdict: Verdict  # equal to "winnable", "unwinnable" or "unknown"
    line: list[str]  # the moves that win, if it is winnable


@dataclass(frozen=True)
class Advice:
    line: list[str]  # up to the next card that turns up; empty if the coach knows no way on
    chance: float  # of winning by following the coach, from 0 to 1
    reason: str
    warning: str  # about a tempting move that is clearly worse, or empty
    theme: str  # the kind of reason
    gave_up: bool  # if the searches did, `chance` is only a stand-in


class Game:
    """One game, held in memory. Moves go in and come out as text."""

    def __init__(self, variant: str | None = None, deal: str | None = None, *, position: str | None = None) -> None:
        """Starts from a deal's code or deck, or a position, or else a shuffle. Raises ValueError if one is wrong."""
        game = None if variant is None else game_named(variant)
        if variant is not None and not game:
            raise ValueError(f"There is no variant {variant!r}. Choose from: {', '.join(VARIANTS)}.")
        self._history = History.begin(_start(game, deal, position))
        self._memo = ""

    @property
    def variant(self) -> str:
        return self._history.variant.id

    @property
    def deal(self) -> str | None:
        """The code, or else the deck: `Game(game.variant, game.deal)` deals the same cards. None from a position."""
        deal = self._history.deal
        return (deal.code or write_cards(deal.deck)) if deal else None

    @property
    def position(self) -> str:
        """The whole table as one line, for `Game(position=…)`. It holds the face-down cards."""
        return write_position(self._history.table)

    @property
    def view(self) -> View:
        """The piles as the player sees them, with no face-down card."""
        return self._history.table.view()

    @property
    def seen(self) -> list[str | None]:
        """The waste from the bottom, then the stock in drawing order, with None for a card not yet turned up."""
        return [card.code if card else None for card in self.view.seen]

    @property
    def hidden(self) -> list[str] | None:
        """The face-down cards of the reserve and the tableau, sorted, once the stock is seen."""
        return None if (hidden := self.view.hidden) is None else sorted(card.code for card in hidden)

    @property
    def won(self) -> bool:
        return self._history.table.won

    @property
    def legal_moves(self) -> list[str]:
        """Every single move that `play` accepts now. Of several spaces, only the first is listed."""
        return [] if self.won else list(map(str, self._history.table.legal_moves()))

    @property
    def moves(self) -> list[str]:
        """The single moves that led here."""
        return list(map(str, self._history.moves()))

    def play(self, text: str) -> str:
        """Play a line of the move language, and say what it did. If any step is refused, nothing is played.

        Raises IllegalMove, of which UnreadableMove and AmbiguousMove are kinds.
        """
        try:
            line = parse(text)
            if isinstance(line, Command):
                return self._obey(line)
            done = perform(self._history.table, line)
            if done.refusal:
                raise done.refusal
        except Refusal as refusal:
            raise _as_illegal_move(refusal) from None
        self._history = self._history.play(done.moves, done.table)
        return str(done.story)

    def undo(self, times: int = 1) -> None:
        """Take back that many lines, as far as the deal. Raises IllegalMove if there is none."""
        self._history = self._history.undo(_checked(times, self._history.lines, "There is nothing to undo."))

    def redo(self, times: int = 1) -> None:
        """Play again that many of the lines taken back. Raises IllegalMove if there is none."""
        self._history = self._history.redo(_checked(times, self._history.undone, "There is nothing to redo."))

    def solve(self, seconds: float = 5) -> Solution:
        """Decide this position, seeing the face-down cards, in about this much CPU time at most."""
        if not seconds > 0:
            raise ValueError(f"seconds must be above 0, not {seconds}.")
        solution = solve_short(self._history.table, seconds)
        return Solution(solution.verdict, list(map(str, solution.line)))

    def coach(self) -> Advice:
        """A plan from the seen cards alone. While it is being followed, asking again gives the rest of it."""
        advice = advise(self.view, self._memo)
        self._memo = advice.memo
        words = str(advice.reason), str(advice.warning), advice.theme.value
        return Advice(list(map(str, advice.line)), advice.chance, *words, advice.gave_up)

    def review(self) -> Report:
        """The decisions that mattered in the moves so far, as if the game ended here. It takes a few seconds."""
        return report_of(review_of(Played(self._history)))

    def copy(self) -> "Game":
        """An independent game at the same position, with the same history."""
        return copy.copy(self)

    def __str__(self) -> str:
        view = self.view
        turnovers = "" if view.turnovers is None else turnovers_left(view.turnovers)
        reserve = f"({view.reserve_count}) {_cards(view.reserve_cards)}"
        rows: list[tuple[Pile, str]] = [
            (Area.FOUNDATION, _cards(view.foundation_tops())),
            (Area.STOCK, f"({view.stock_count}) {turnovers}"),
            (Area.WASTE, f"({view.waste_count}) {_cards(view.waste)}"),
            *([(Area.RESERVE, reserve)] if view.variant.reserve else []),
            *((at, "## " * view.face_down[at] + _cards(pile)) for at, pile in enumerate(view.tableau)),
        ]
        base = "" if view.variant.starts_from_aces else f"base {RANK_LABELS[view.base]}, "
        heading = f"{view.variant.name}, {base}{view.home} of {view.variant.cards} home"
        return "\n".join([heading, *(f"{pile_name(pile):<3}{cards}".rstrip() for pile, cards in rows)])

    def __repr__(self) -> str:
        return f"<Game {self.variant} {self.deal or 'from a position'}, {self._history.move_count} moves>"

    def _obey(self, command: Command) -> str:
        if command.verb not in ("undo", "redo"):
            raise Unreadable(f"{command.verb!r} is one of the bot's commands, not a move.")
        before = self._history.move_count
        (self.undo if command.verb == "undo" else self.redo)(command.number("times") or 1)
        return f"Went from move {before} to move {self._history.move_count}."


class Puzzle:
    """One try at a shipped puzzle. Nothing is saved, so nobody is rated."""

    def __init__(self, kind: str | None = None, *, rating: int = 1400, id: str | None = None) -> None:
        """A random one of that game, goal or theme near that rating, or the one with that id. Raises ValueError."""
        if kind not in (None, *KINDS):
            raise ValueError(f"There is no goal or theme {kind!r}. Choose from: {', '.join(KINDS)}.")
        entries = shortlist(rating, wish_for(kind), (), random.Random())
        if id is not None and not (entries := [entry for entry in shipped() if entry.id == id]):
            raise ValueError(f"There is no puzzle {id!r}.")
        self._puzzle = puzzle = read_puzzle(nearest(entries, rating, {}).text)
        self._game = Game(position=write_position(puzzle.table))
        self.id, self.goal, self.rating = puzzle.id, puzzle.goal.value, puzzle.rating
        self.moves = puzzle.limit  # card moves allowed
        self.card = puzzle.card.code if puzzle.card else None  # to be sent home
        self.themes, self.solution = list(map(str, puzzle.themes)), list(map(str, puzzle.line))
        self.state = State.OPEN.value  # then "solved" or "missed"

    @property
    def game(self) -> Game:
        """The table as it stands. It is a copy, so moves can be tried on it freely."""
        return self._game.copy()

    def play(self, text: str) -> str:
        """Play a line as far as the move that ends the puzzle, and say what it did or why it missed.

        Raises as `Game.play` does, and then nothing is played.
        """
        if self.state != State.OPEN:
            raise IllegalMove(f"The puzzle is {self.state}. Puzzle(id={self.id!r}) starts it again.")
        trial, made = self.game, [read_move(move) for move in self._game.moves]
        story = trial.play(text)
        if not (line := [read_move(move) for move in trial.moves[len(made) :]]):
            raise IllegalMove("Moves stand in a puzzle.")
        state, standing = judge(self._puzzle, made, line)
        for move in line[:standing]:
            self._game.play(str(move))
        self.state = state.value
        if state is State.MISSED:
            return str(why_missed(self._puzzle, made + line[:standing]))
        return story if state is State.OPEN else "Solved."

    def __str__(self) -> str:
        task = without_bold(task_of(self._puzzle), ENGLISH)
        return f"{task}\n{self._game}\nseen {_cards(self._game.view.seen_stock or ())}"

    def __repr__(self) -> str:
        return f"<Puzzle {self.id}, {self.state}>"


def _start(variant: Variant | None, deal: str | None, position: str | None) -> Start:
    if position is None:
        try:
            return Deal.random(variant or DEFAULT_VARIANT) if deal is None else read_deal(deal, variant)
        except Unreadable as refusal:
            raise ValueError(str(refusal)) from None
    if deal is not None:
        raise ValueError("Give a deal or a position, not both.")
    start = StartingPosition(read_position(position))
    if variant not in (None, start.variant):
        raise ValueError(f"That is a position of {start.variant.id!r}.")
    return start


def _checked(times: int, lines: tuple[str, ...], none_left: str) -> int:
    if times < 1:
        raise ValueError(f"times must be 1 or more, not {times}.")
    if not lines:
        raise IllegalMove(none_left)
    return times


def _as_illegal_move(refusal: Refusal) -> IllegalMove:
    if isinstance(refusal, Ambiguous):
        question = AmbiguousMove(refusal.message)
        question.readings = refusal.readings
        return question
    return (UnreadableMove if isinstance(refusal, Unreadable) else IllegalMove)(refusal.message)


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
