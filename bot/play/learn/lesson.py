"""The lesson: eight presses on one real game. Its step travels in the command, so nothing is saved."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.cards import CARD_BY_CODE, Card
from bot.engine.errors import Refusal
from bot.engine.moves import Draw, Move, read_move
from bot.engine.table import Table
from bot.engine.variants import CANFIELD
from bot.notation.commands import Command, Line
from bot.notation.describe import move_label, stock_label
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.play.context import Context
from bot.play.learn.example import example_table
from bot.play.phrases import FIRST_GAMES, RULES
from bot.play.replies import Board, Choice, Reply, Tone, refused
from bot.preferences import Stock
from bot.render.marks import Marks, suggested, what_changed
from bot.store.records import Status
from bot.text.messages import Message, lines, msg, msg_as


class Step(NamedTuple):
    text: Message
    line: tuple[str, ...]  # what its press plays
    pointed_out: str = ""  # a card of the seen stock, beside those that the press moves


STEPS = (
    Step(
        msg(
            "**The base rank.** As in Klondike, you win by getting every card home to the foundations. But they start "
            "at the rank of the first card dealt there: in this game, Queens.\nSend Q♦ home."
        ),
        ("move t1 f",),
    ),
    Step(
        msg(
            "**The reserve** filled the empty t1 at once, with 9♣. Its face-down cards are the ones to dig out, and "
            "its top card plays like any other.\nPiles build down in alternating colours: put 4♥ on 5♠."
        ),
        ("move r t4",),
    ),
    Step(
        msg("**Round the corner.** Ranks run in a circle, so no pile ends at an Ace.\nPut K♠ on A♥."),
        ("move t2 t3 1",),
    ),
    Step(
        msg(
            "The reserve filled t2, and now you need a new card.\n**The stock** turns up three cards at a time, and "
            "only the top one plays. Draw."
        ),
        ("draw",),
    ),
    Step(
        msg(
            "J♠ has no place. The **seen stock** remembers those three cards for you.\nYou may go through the stock as "
            "often as you like, so look at all of it."
        ),
        ("draw",) * 11,
    ),
    Step(
        msg(
            "**The threes.** Drawing reaches only the last card of each three: its number says in how many draws. "
            "K♦ could go home, but it is passed over.\n8♥ is within reach, and has a place on 9♣. Take it."
        ),
        ("draw", "draw", "move w t1"),
        "KD",
    ),
    Step(
        msg(
            "**Taking a card shifts the rest.** Every card after 8♥ moved up one place, so on the next pass K♦ ends a "
            "three. Planning this is the skill of the game.\nSend K♦ home."
        ),
        ("draw",) * 13 + ("move w f",),
    ),
    Step(
        msg(
            "**Foundations go round the corner too:** here Queen, King, Ace, 2, and on up to Jack.\n"
            "Send the reserve's A♦ home. The seen stock's gold cards can wait: each has a place to go."
        ),
        ("move r f",),
    ),
)
_BACK_TO_GAME = Choice(msg("Back to my game"), "table", Tone.GOOD)
_THE_END = msg(
    "**That is the whole game.** Look through the stock, then find a way to turn up the next reserve card. "
    "When you can't see one, `/coach` shows a plan and its reason."
)


async def lesson(context: Context, command: Command) -> Reply:
    done = min((command.number("step") or 1) - 1, len(STEPS))
    if "move" in command.options:
        if done == len(STEPS):
            return _try_again(msg("The lesson is over."), _BACK_TO_GAME)
        if objection := _objection(done, command.options["move"]):
            return _try_again(objection, _press(done))
        done += 1
    table, own = _table_after(done), await context.store.games.current(context.player)
    preferences = replace(await context.store.players.preferences(context.player), stock=Stock.SHOWN)
    if done < len(STEPS):
        heading = msg("Lesson, step {step} of {steps}", step=done + 1, steps=len(STEPS))
        text, marks = STEPS[done].text, _marks(done)
        back = [Choice(msg_as("lesson", "Back"), f"lesson {done}")] if done else []
        choices = [_press(done), *back, Choice(msg("Leave the lesson"), "table" if own else "help")]
    else:
        heading, text = msg("Lesson finished"), _THE_END
        marks = what_changed(_table_after(done - 1).view(), table.view())
        onward = [_BACK_TO_GAME] if own and own.game.playing else FIRST_GAMES
        choices = [*onward, Choice(RULES, "rules")]
    return Reply(
        text,
        await context.personal_audience(),
        controls=[choices],
        board=Board(heading, Status.PLAYING, table.view(), marks, preferences),
        reopen=f"lesson {done + 1}",
        takes_moves=Command("lesson", {"step": str(done + 1)}),
    )


def _table_after(done: int) -> Table:
    return example_table(CANFIELD, (move for step in STEPS[:done] for move in step.line))


def _moves(done: int) -> list[Move]:
    return list(map(read_move, STEPS[done].line))


def _card_played(done: int) -> Card | None:
    *draws, last = _moves(done)
    return None if isinstance(last, Draw) else _table_after(done).play_all(draws).view().lead_card(last)


def _marks(done: int) -> Marks:
    view, also = _table_after(done).view(), CARD_BY_CODE.get(STEPS[done].pointed_out)
    marks = suggested(view, _moves(done), _card_played(done))
    return replace(marks, seen=marks.seen | {view.seen.index(also)}) if also else marks


def _press(done: int) -> Choice:
    """Labelled as a real table would label it."""
    (*draws, last), card = _moves(done), _card_played(done)
    if isinstance(last, Draw):
        label = msg("Look through the stock") if draws else msg_as("button", "Draw")
    elif draws and card:
        label = stock_label(card, len(draws), last.target)
    else:
        label = move_label(_table_after(done).view(), last)
    return Choice(label, f"lesson {done + 2}", Tone.GOOD)


def _objection(done: int, typed: str) -> Message | None:
    """Why a typed move isn't this step's, if it isn't."""
    try:
        line = parse(typed)
    except Refusal as refusal:
        return refusal.message
    played = perform(_table_after(done), line) if isinstance(line, Line) else None
    if played and played.table == _table_after(done + 1):
        return None
    return played.refusal.message if played and played.refusal else msg("That isn't this step's move.")


def _try_again(objection: Message, onward: Choice) -> Reply:
    return refused(lines(objection, msg("This is the lesson's table. `/table` goes back to your own game.")), onward)
