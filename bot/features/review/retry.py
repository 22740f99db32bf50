"""A mistake's page of a review: a live table that asks for the better plan before it is told."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.coach.judge import MATTERS
from bot.engine.history import read_line
from bot.engine.moves import Move
from bot.engine.view import View
from bot.play.context import Context
from bot.play.screens import Action, Note, Role, Screen, Tone
from bot.play.tables.mode import Mode
from bot.review.evaluation import chance_kept, is_decided
from bot.search.position import seen_position
from bot.search.stuck import ways_on
from bot.store.records import Game, Result
from bot.text.messages import NOTHING, Message, lines, msg, msg_as

_WAY_OUT = msg("This is a position from your review. `/table` goes back to your own game.")


class Asked(NamedTuple):
    """The point that a table asks about. It is saved where other games keep their review."""

    game: int
    page: int
    pages: int
    before: float
    after: float
    better: str  # the coach's plan
    played: str = ""  # the mistake


def page_command(game: int, page: int) -> str:
    return f"review {game} {page}" if page else f"review {game}"


class Retry(Mode):
    on_record = False

    def title(self, result: Result) -> Message:
        return msg("Find a better plan")

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        return (
            _WAY_OUT if verb in ("hint", "check", "back", "resign", "restart", "replay", "share", "compare") else None
        )

    async def check_moves(self, context: Context, game: Game, moves: Sequence[Move]) -> Message | None:
        return msg("This try is over. `/undo` takes it back for another.") if is_decided(game.history) else None

    async def ending(self, context: Context, game: Game) -> Note:
        return Note(NOTHING, [])

    async def ask(self, context: Context, game: Game, asked: Asked) -> None:
        await context.store.games.save_review(game, json.dumps(asked), None)

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        saved = await context.store.games.review(game)
        if not saved or not screen.board:  # the bot stopped between the two saves
            return screen
        asked, kept = Asked(*json.loads(saved)), (Role.ADVICE, Role.STOCK, Role.TOOL)
        actions = [each for each in screen.actions if isinstance(each, Action) and each.role in kept]
        moves, plan, mistake = game.history.moves(), read_line(asked.better), read_line(asked.played)
        is_the_plan = moves[: len(plan)] == plan
        is_the_mistake = bool(mistake) and moves[: len(mistake)] == mistake and not is_the_plan
        is_stuck = (await context.compute(partial(ways_on, screen.board.view))).stuck
        chance: float | None = asked.before if is_the_plan else asked.after
        if moves and not is_the_plan and not is_the_mistake:
            chance = await context.compute(partial(chance_kept, game.history))
        if not moves or not (is_the_plan or is_the_mistake or is_stuck or chance == 0 or is_decided(game.history)):
            return replace(
                screen, text=lines(screen.text, _task(screen.board.view)), actions=[*actions, *_pages(asked)]
            )
        story = msg("No move leads on from here.") if is_stuck else screen.text  # which would offer a restart
        text = lines(story, _same_again(asked) if is_the_mistake else NOTHING, _verdict(asked, chance))
        actions = [*(each for each in actions if each.command == "undo"), *_pages(asked)]
        return replace(screen, text=text, board=replace(screen.board, moves=()), actions=actions)


def _task(view: View) -> Message:
    if seen_position(view).is_complete:
        return msg("**Can you find a better plan?** Every card's place is known. Play its first card here.")
    return msg("**Can you find a better plan?** Play it here, as far as the next new card.")


def _same_again(asked: Asked) -> Message:
    if asked.after == 0:
        return msg("That is what you played in the game, and it fails here too.")
    return msg("That is what you played in the game.")


def _verdict(asked: Asked, chance: float | None) -> Message:
    if chance is None:
        return msg("There were too many lines to tell whether that still wins.")
    if chance > max(asked.before - MATTERS, asked.after):
        return msg(
            "**You found it:** that keeps {chance:.0%}, where your game kept {after:.0%}.",
            chance=chance,
            after=asked.after,
        )
    return msg(
        "**Not yet:** that keeps {chance:.0%}, and there is a plan with {before:.0%}.",
        chance=chance,
        before=asked.before,
    )


def _pages(asked: Asked) -> list[Action]:
    game, page = asked.game, asked.page
    return [
        Action(msg("Show me"), f"showme {game} {page}", Tone.GOOD, Role.PAGE),
        Action(msg_as("page", "Previous"), page_command(game, page - 1), role=Role.PAGE),
        Action(msg("Next point"), page_command(game, page + 1), role=Role.PAGE, enabled=page < asked.pages),
    ]


RETRY = Retry("retry")
