"""The lesson: eight set steps of one game, which can then be played on freely.

The position shows which step is next.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from bot.engine.cards import CARD_BY_CODE
from bot.engine.draws import draws_left
from bot.engine.history import History, read_line
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.features.buttons import A_PUZZLE, TODAYS_DEAL
from bot.features.learn.example import LESSON_DEAL
from bot.play.context import Context
from bot.play.display.endings import verdict
from bot.play.display.offers import Offer
from bot.play.display.phrases import BACK_TO_GAME, LOOK_THROUGH, deal_button
from bot.play.screens import Action, Audience, Board, Note, Role, Screen, Tone
from bot.play.tables.mode import Mode
from bot.render.marks import suggested
from bot.store.records import Game, Result
from bot.text.messages import NOTHING, Message, lines, msg, msg_as


class LessonStep(NamedTuple):
    text: Message
    instruction: Message
    line: str  # the moves that complete the step
    pointed_out: str = ""  # a card in the seen stock to highlight, besides the cards that the step moves


STEPS = (
    LessonStep(
        msg(
            "**The base rank.** As in Klondike, you win by getting every card home to the foundations. But they start "
            "at the rank of the first card dealt there: in this game, Queens."
        ),
        msg("Send Q♦ home."),
        "move t1 f",
    ),
    LessonStep(
        msg(
            "**The reserve** filled the empty t1 at once, with 9♣. Its face-down cards are the ones to dig out, and "
            "its top card plays like any other.\nPiles build down in alternating colours."
        ),
        msg("Put 4♥ on 5♠."),
        "move r t4",
    ),
    LessonStep(
        msg("**Round the corner.** Ranks run in a circle, so no pile ends at an Ace."),
        msg("Put K♠ on A♥."),
        "move t2 t3 1",
    ),
    LessonStep(
        msg(
            "The reserve filled t2, and now you need a new card.\n**The stock** turns up three cards at a time, and "
            "only the top one plays."
        ),
        msg("Draw."),
        "draw",
    ),
    LessonStep(
        msg(
            "J♠ has no place. The **seen stock** remembers those three cards for you.\nYou may go through the stock as "
            "often as you like, so look at all of it."
        ),
        NOTHING,
        "draw x11",
    ),
    LessonStep(
        msg(
            "**The threes.** Drawing reaches only the last card of each three: its number says in how many draws. "
            "K♦ could go home, but it is passed over.\n8♥ is within reach, and has a place on 9♣."
        ),
        msg("Take it."),
        "draw x2, move w t1",
        "KD",
    ),
    LessonStep(
        msg(
            "**Taking a card shifts the rest.** Every card after 8♥ moved up one place, so on the next pass K♦ ends a "
            "three. Planning this is the skill of the game."
        ),
        msg("Send K♦ home."),
        "draw x13, move w f",
    ),
    LessonStep(
        msg(
            "**Foundations go round the corner too:** here Queen, King, Ace, 2, and on up to Jack. "
            "The seen stock's gold cards can wait: each has a place to go."
        ),
        msg("Send the reserve's A♦ home."),
        "move r f",
    ),
)
_THE_END = msg(
    "**That is the whole game.** Look through the stock, then find a way to turn up the next reserve card. "
    "When you can't see one, `/coach` shows a plan and its reason."
)
_WAY_OUT = msg("This is the lesson's table. `/table` goes back to your own game.")
_BACK_TO_GAME = replace(BACK_TO_GAME, tone=Tone.PRIMARY, role=Role.STEP)
_DEAL = replace(deal_button(LESSON_DEAL.variant, Tone.PRIMARY), role=Role.ADVICE)
_HELP = ("coach", "follow", "hint", "check", "back")
_NEVER = ("resign", "review", "explore", "showwin", "replay", "share", "compare")


def _landmarks(table: Table) -> tuple[object, ...]:
    """The parts of a table that tell the steps apart.

    Single draws don't change them, so a step can be played a draw at a time.
    """
    return table.tableau, table.foundations, bool(table.waste), table.stock_seen


# The game at the start of each step, and at the end.
HISTORIES = list(accumulate((read_line(step.line) for step in STEPS), History.play, initial=History.begin(LESSON_DEAL)))
_STEP_AT = {_landmarks(history.table): done for done, history in enumerate(HISTORIES)}
_CARD_MOVES = HISTORIES[-1].save().card_moves


def _steps_done(history: History) -> int:
    return len(STEPS) if history.save().card_moves >= _CARD_MOVES else _STEP_AT[_landmarks(history.table)]


def _keeps_to_the_steps(table: Table, moves: Sequence[Move]) -> bool:
    for move in moves:
        if (done := _STEP_AT[_landmarks(table)]) == len(STEPS):
            break
        if _STEP_AT.get(_landmarks(table := table.play(move))) not in (done, done + 1):
            return False
    return True


class Lesson(Mode):
    on_record = False
    needs_seen_stock = True
    repeats_as = "lesson"

    def title(self, result: Result) -> Message:
        return msg("Lesson finished")

    def audience(self, context: Context, game: Game) -> Audience:
        return context.personal_audience

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        if verb in _HELP and _steps_done(game.history) < len(STEPS):
            return lines(msg("The lesson shows each move, so it needs no other help."), _WAY_OUT)
        return _WAY_OUT if verb in _NEVER else None

    async def check_moves(self, context: Context, game: Game, moves: Sequence[Move]) -> Message | None:
        if _steps_done(game.history) == len(STEPS) or _keeps_to_the_steps(game.history.table, moves):
            return None
        return lines(msg("That isn't this step's move."), _WAY_OUT)

    async def ending(self, context: Context, game: Game) -> Note:
        return Note(verdict(game.result), await _ways_on(context))

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        if (done := _steps_done(game.history)) < len(STEPS):
            assert screen.board
            return _step(game.history.table, done, screen, screen.board)
        if not game.playing:
            return screen
        onward = [*await _ways_on(context), replace(TODAYS_DEAL, role=Role.ADVICE)]
        if _STEP_AT.get(_landmarks(game.history.table)) == done:
            screen = replace(screen, text=lines(screen.text, _THE_END))
        return replace(screen, actions=[*onward, *screen.actions])


async def _ways_on(context: Context) -> Sequence[Action]:
    own = await context.store.games.current(context.player)
    return [_BACK_TO_GAME if own and own.playing else _DEAL, replace(A_PUZZLE, role=Role.ADVICE)]


def _step(table: Table, done: int, screen: Screen, board: Board) -> Screen:
    step = STEPS[done]
    allowed = [offer for offer in board.moves if _STEP_AT.get(_landmarks(table.play_all(offer.moves))) == done + 1]
    press, moves = _press(table, step, allowed)
    marks = suggested(board.view, moves, allowed[0].card if allowed else None)
    if also := CARD_BY_CODE.get(step.pointed_out):
        marks = replace(marks, seen=marks.seen | {board.view.seen.index(also)})
    actions = [
        replace(press, role=Role.STEP),
        *([Action(msg_as("lesson", "Back"), f"lesson {done}")] if done else []),
        Action(msg("Leave the lesson"), "mygame"),
        *([replace(press, label=step.instruction, role=Role.TYPED)] if step.instruction else []),
    ]
    heading = msg("Lesson, step {step} of {steps}", step=done + 1, steps=len(STEPS))
    board = replace(board, heading=heading, marks=marks, moves=allowed)
    return replace(screen, text=lines(step.text, step.instruction), board=board, actions=actions)


def _press(table: Table, step: LessonStep, allowed: Sequence[Offer]) -> tuple[Action, Sequence[Move]]:
    """The button that completes the step from here, and its moves. It has the label that a real table would give it."""
    if allowed:
        return Action(allowed[0].label, allowed[0].command, Tone.GOOD), allowed[0].moves
    if step.line == str(DRAW):
        return Action(msg_as("button", "Draw"), step.line, Tone.GOOD), [DRAW]
    return Action(LOOK_THROUGH, f"draw x{draws_left(table)}", Tone.GOOD), [DRAW] * draws_left(table)


LESSON = Lesson("lesson")
