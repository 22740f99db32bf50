"""/history and /replay."""

from collections.abc import Set
from functools import partial

from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.play.days import day_of
from bot.play.filming import film
from bot.play.phrases import FIRST_GAMES, outcome, page_count, page_turners, title
from bot.play.replies import Choice, Exhibit, Menu, Reply, Row, refused, theme_of
from bot.play.turn import Turn
from bot.store.results import PastGame

PAGE_SIZE = 10
_ROOM_FOR_TEXT = 16_384


async def history(turn: Turn, command: Command) -> Reply:
    results = turn.store.results
    total = await results.past_count(turn.player)
    if not total:
        return Reply("You have no finished game yet.", controls=[FIRST_GAMES])
    pages = page_count(total, PAGE_SIZE)
    page = min(command.number("page") or 1, pages)
    past = await results.past(turn.player, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    running = await turn.store.games.running_decks(turn.player)
    lines = [f"**Your games** · {total:,} finished · page {page} of {pages}"]
    lines += [_line(game, running, turn.now) for game in past]
    newest = past[0].result.number
    lines.append(f"Name a game by its number: `review {newest}`, `replay {newest}`, `again {newest}`.")
    controls: list[Row] = [
        _menu("Review a loss", "review", [game for game in past if not game.result.won]),
        _menu("Replay a game", "replay", past),
        _menu("Play a deal again", "again", past),
    ]
    turners = page_turners("history", page, pages)
    return Reply("\n".join(lines), controls=[*controls, turners] if turners else controls)


def _line(game: PastGame, running: Set[str], now: int) -> str:
    result = game.result
    secret = game.cards in running or (game.sealed_until or 0) > now
    code = f" · `{game.code}`" if game.code and not secret else ""
    return f"`{result.number}` {day_of(result.ended_at or 0)} · {title(result)} · {outcome(result)}{code}"


def _menu(prompt: str, verb: str, games: list[PastGame]) -> Menu:
    results = (game.result for game in games)
    labels = ((each.number, f"Game {each.number}: {title(each)}, {each.status}") for each in results)
    return Menu(prompt, [Choice(label, f"{verb} {number}", replaces=False) for number, label in labels])


async def replay(turn: Turn, command: Command) -> Reply:
    seat = await turn.finished_seat(command.number("game"))
    game, audience = seat.game, turn.audience(seat)
    if not game.history.lines:
        return refused(f"Game {game.number} has no moves to replay.")
    job = partial(film, game.history, theme_of(seat.preferences), turn.request.upload_limit - _ROOM_FOR_TEXT)
    gif = await turn.work(job, audience)
    if not gif:
        return refused("That replay doesn't fit the upload limit here.")
    description = f"An animation of {counted(game.history.move_count, 'move')} of {game.variant.name}."
    exhibit = Exhibit(f"canfield-game-{game.number}.gif", gif, description, essential=True)
    text = f"**Replay of game {game.number}** ({title(game.result)}): {outcome(game.result)}."
    return Reply(text, audience, exhibit=exhibit, reopen=f"replay {game.number}")
