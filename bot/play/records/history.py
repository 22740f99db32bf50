"""/history."""

from collections.abc import Set

from bot.notation.commands import Command
from bot.play.calendar import day_of
from bot.play.context import Context
from bot.play.display.contests import COMPARE
from bot.play.phrases import (
    FIRST_GAMES,
    STATUS_WORDS,
    bold,
    dotted,
    outcome,
    page_count,
    page_number,
    page_turners,
    title,
)
from bot.play.replies import Choice, Menu, Reply, Row
from bot.store.records import Origin, Result, Status
from bot.store.results import PastGame
from bot.store.secrecy import Secrecy, secrecy_of
from bot.text.messages import Message, lines, msg, plural

PAGE_SIZE = 10


async def history(context: Context, command: Command) -> Reply:
    results, audience = context.store.results, await context.personal_audience()
    context.expect_audience(audience)
    total = await results.past_count(context.player)
    if not total:
        return Reply(msg("You have no finished game yet."), audience, controls=[FIRST_GAMES], reopen="history")
    pages = page_count(total, PAGE_SIZE)
    page = min(command.number("page") or 1, pages)
    past = await results.past(context.player, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    running = await context.store.games.running_decks(context.player)
    finished = plural("{count:,} finished", "{count:,} finished", total)
    text = lines(
        dotted(bold(msg("Your games")), finished, page_number(page, pages)),
        *(_line(game, running, context.now) for game in past),
        msg("Name a game by its number: `/review game:{n}`, `/replay game:{n}`.", n=past[0].result.number),
    )
    controls: list[Row] = [
        _menu(msg("Review a loss"), "review", [game for game in past if not game.result.won]),
        _menu(msg("Replay a game"), "replay", past),
        _menu(msg("Play a deal again"), "again", past),
    ]
    tried = await context.store.challenges.compared(context.player, [game.result.number for game in past])
    if shared := [game for game in past if game.result.number in tried or game.result.origin == Origin.RACE]:
        controls.append(_menu(COMPARE, "compare", shared))
    turners = page_turners("history", page, pages)
    return Reply(text, audience, controls=[*controls, turners] if turners else controls, reopen=f"history {page}")


def _line(game: PastGame, running: Set[str], now: int) -> Message:
    result = game.result
    is_open = secrecy_of(game.sealed_until, now, in_play=game.cards in running) is Secrecy.OPEN
    code = f"`{game.code}`" if game.code and is_open else ""
    return dotted(f"`{result.number}` {day_of(result.ended_at or 0)}", title(result), outcome(result), code)


def _menu(prompt: Message, verb: str, games: list[PastGame]) -> Menu:
    return Menu(prompt, [Choice(_label(game.result), f"{verb} {game.result.number}", replaces=False) for game in games])


def _label(result: Result) -> Message:
    status = STATUS_WORDS[Status(result.status)]
    return msg("Game {number}: {game}, {status}", number=result.number, game=title(result), status=status)
