"""/history: a page of the player's finished games."""

from collections.abc import Mapping, Set

from bot.features.buttons import COMPARE
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import (
    FIRST_GAMES,
    STATUS_WORDS,
    bold,
    dotted,
    outcome,
    page_count,
    page_number,
    page_turners,
)
from bot.play.features import title
from bot.play.screens import Action, Menu, Screen
from bot.store.records import Result, Status
from bot.store.results import PastGame
from bot.store.secrecy import Secrecy, secrecy_of
from bot.store.servers.periods import day_for
from bot.store.servers.races import RaceOutcome
from bot.text.messages import Message, joined, lines, msg, msg_as, plural

PAGE_SIZE = 10
_RACE_WORDS = {
    RaceOutcome.WON: msg_as("a game's status", "won the race"),
    RaceOutcome.TIED: msg_as("a game's status", "tied the race"),
}
_CHALLENGE_WORDS = {
    RaceOutcome.WON: msg_as("a game's status", "won the challenge"),
    RaceOutcome.TIED: msg_as("a game's status", "tied the challenge"),
}


async def history(context: Context, command: Command) -> Screen:
    results, audience = context.store.results, context.personal_audience
    context.expect(audience)
    total = await results.past_count(context.player)
    if not total:
        return Screen(msg("You have no finished game yet."), audience, actions=FIRST_GAMES, reopen="history")
    pages = page_count(total, PAGE_SIZE)
    page = min(command.number("page") or 1, pages)
    past = await results.past(context.player, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    running = await context.store.games.running_decks(context.player)
    raced, challenged = [await results.races(context.player, only_challenges=each) for each in (False, True)]
    race_words = {number: _RACE_WORDS[how] for number, how in raced.items() if how in _RACE_WORDS}
    race_words |= {number: _CHALLENGE_WORDS[how] for number, how in challenged.items() if how in _CHALLENGE_WORDS}
    finished = plural("{count:,} finished", "{count:,} finished", total)
    text = lines(
        dotted(bold(msg("Your games")), finished, page_number(page, pages)),
        *(_line(game, running, race_words, context.now) for game in past),
        msg("`/review game:{n}` reviews game {n}, and `/replay game:{n}` replays it.", n=past[0].result.number),
    )

    def menu(prompt: Message, verb: str, games: list[PastGame]) -> Menu:
        listed = (game.result for game in games)
        return Menu(prompt, [Action(_label(it, race_words), f"{verb} {it.number}", replaces=False) for it in listed])

    losses = [game for game in past if not game.result.won and game.result.number not in race_words]
    menus = [
        menu(msg("Review a loss"), "review", losses),
        menu(msg("Replay a game"), "replay", past),
        menu(msg("Play a deal again"), "again", past),
    ]
    compared = await context.store.tries.compared(context.player, [game.result.number for game in past])
    if shared := [game for game in past if game.result.number in compared]:
        menus.append(menu(COMPARE, "compare", shared))
    return Screen(text, audience, actions=[*menus, *page_turners("history", page, pages)], reopen=f"history {page}")


def _line(game: PastGame, running: Set[str], race_words: Mapping[int, Message], now: int) -> Message:
    result = game.result
    is_open = secrecy_of(game.sealed_until, now, in_play=game.cards in running) is Secrecy.OPEN
    code = f"`{game.code}`" if game.code and is_open else ""
    ending = joined([race_words.get(result.number, ""), outcome(result)], ": ")
    return dotted(f"`{result.number}` {day_for(result)}", title(result), ending, code)


def _label(result: Result, race_words: Mapping[int, Message]) -> Message:
    status = race_words.get(result.number) or STATUS_WORDS[Status(result.status)]
    return msg("Game {number}: {game}, {status}", number=result.number, game=title(result), status=status)
