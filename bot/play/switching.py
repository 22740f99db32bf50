"""Looking at a game, and switching between unfinished ones."""

from collections.abc import Sequence

from bot.engine.errors import Unreadable
from bot.engine.variants import VARIANTS
from bot.notation.commands import Command
from bot.notation.options import read_options
from bot.notation.spelling import tidy
from bot.notation.verbs import GAME_TO_RESUME
from bot.play.controls import MENU
from bot.play.phrases import FIRST_GAMES, cards_home, title
from bot.play.replies import Choice, Menu, Reply, Tone, refused
from bot.play.tables import switch_to
from bot.play.turn import Turn
from bot.store.records import Result

_MOST_NAMED = 6
_NONE_UNFINISHED = "You have no unfinished game. `/new` deals one."


async def table(turn: Turn, _: Command) -> Reply:
    return await switch_to(turn, await turn.find_seat() or await turn.seat(), "")


async def show_game(turn: Turn, command: Command) -> Reply:
    seat = await turn.numbered_seat(command.number("game") or 0)
    return await switch_to(turn, seat, "", page=command.number("page") or 1)


async def resume(turn: Turn, command: Command) -> Reply:
    unfinished = await turn.store.results.unfinished(turn.player)
    wanted = read_options(GAME_TO_RESUME, tidy(command.options.get("game", "")))
    matches = [game for game in unfinished if _matches(game, wanted)]
    # `resume canfield` means the ordinary game, before a daily of that variant or practice on one.
    slot = wanted.get("variant")
    if slot and len(matches) > 1 and (ordinary := await turn.store.games.in_slot(turn.player, slot)):
        matches.sort(key=lambda game: game.number != ordinary.game.number)
    if not matches:
        return _no_such_game(unfinished, wanted)
    others = [game for game in unfinished if game is not matches[0]][:_MOST_NAMED]
    also = ", ".join(f"{title(game)} (`resume {game.number}`)" for game in others)
    featured = [] if wanted else [Choice(f"Switch to {title(game)}", f"resume {game.number}") for game in others[:2]]
    text = f"Welcome back.{f' Also unfinished: {also}.' if others else ''}"
    return await switch_to(turn, await turn.numbered_seat(matches[0].number), text, featured)


async def games(turn: Turn, _: Command) -> Reply:
    unfinished = await turn.store.results.unfinished(turn.player)
    choices = resume_choices(unfinished)
    deals = Menu("Deal a game", [Choice(variant.name, f"new {variant.id}") for variant in VARIANTS.values()])
    if not choices:
        return Reply(_NONE_UNFINISHED, controls=[deals])
    lines = [f"`{choice.command}` {choice.label}" for choice in choices]
    return Reply("\n".join(["**Your unfinished games**", *lines]), controls=[Menu("Resume a game", choices), deals])


def resume_choices(unfinished: Sequence[Result]) -> list[Choice]:
    return [Choice(f"{title(game)}: {cards_home(game)}", f"resume {game.number}") for game in unfinished[:MENU]]


def _matches(game: Result, wanted: dict[str, str]) -> bool:
    facts = {"variant": game.variant, "kind": "daily" if game.day else "", "number": str(game.number)}
    return all(facts[name] == value for name, value in wanted.items())


def _no_such_game(unfinished: Sequence[Result], wanted: dict[str, str]) -> Reply:
    if "kind" in wanted:
        return refused("You have no unfinished daily.", Choice("Play today's deal", "daily", Tone.PRIMARY))
    if variant := VARIANTS.get(wanted.get("variant", "")):
        deal = Choice(f"Deal {variant.name}", f"new {variant.id}", Tone.PRIMARY)
        return refused(f"You have no unfinished game of {variant.name}. `/new {variant.id}` deals one.", deal)
    if unfinished:
        raise Unreadable(f"Game {wanted['number']} isn't one of your unfinished games. `games` lists them.")
    return refused(_NONE_UNFINISHED, *FIRST_GAMES)
