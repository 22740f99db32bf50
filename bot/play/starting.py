"""Starting games, and giving them up."""

from dataclasses import replace

from bot.engine.cards import RANK_LABELS, write_cards
from bot.engine.deals import Deal
from bot.engine.history import History
from bot.engine.variants import CANFIELD, VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.deals import read_deal
from bot.play.phrases import cards_home, title
from bot.play.questions import require_consent
from bot.play.replies import Reply, refused
from bot.play.tables import save_and_show, show
from bot.play.turn import Turn, audience_for
from bot.solver.dealing import GRADED, Grade
from bot.store.games import Seat
from bot.store.records import Game, Origin, Status

_PRACTICE = "Practice: it stays out of your records."


async def new(turn: Turn, command: Command) -> Reply:
    variant = VARIANTS.get(command.options.get("variant", ""))
    if "deal" in command.options:
        deal = read_deal(command.options["deal"], variant)
        command = Command("new", {"variant": deal.variant.id, "deal": deal.code or write_cards(deal.deck)})
        return await _practise(turn, command, deal, "Your deal.")
    variant = variant or CANFIELD
    ending = await _clear_slot(turn, command, variant.id)
    preferences = await turn.store.players.preferences(turn.player)
    turn.request.heads_up(audience_for(preferences), False)
    game, text = await _deal(turn, variant, command.options.get("difficulty", preferences.deals))
    return await begin(turn, game, text, ending=ending)


async def _deal(turn: Turn, variant: Variant, difficulty: str) -> tuple[Game, str]:
    if difficulty == "random":
        game = fresh_game(turn, turn.dealer.random(variant), Origin.RANDOM)
        return game, "A purely random deal: it may have no win."
    wanted = next((grade for grade in Grade if grade == difficulty), None)
    grade = wanted if variant.id in GRADED else None
    game = replace(fresh_game(turn, await turn.dealer.winnable(variant, grade), Origin.WINNABLE), grade=grade)
    ungraded = f" {variant.name} has no grades: its deals differ too little." if wanted and not grade else ""
    return game, f"A {f'{grade} ' if grade else 'new '}deal, proven winnable.{ungraded}"


async def restart(turn: Turn, command: Command) -> Reply:
    game = (await turn.seat()).game
    if not game.playing:
        return await _again(turn, game, always_ask=True)
    text = f"Start this deal ({title(game.result)}) again, as practice? {_what_is_lost(game)}"
    await require_consent(turn, command, game, text, "Yes, restart")
    practice = replace(fresh_game(turn, game.history.deal, Origin.PRACTICE), sealed_until=game.sealed_until)
    return await begin(turn, practice, f"The same deal again. {_PRACTICE}", game.ended(Status.RESTARTED, turn.now))


async def resign(turn: Turn, command: Command) -> Reply:
    seat = await turn.running_seat()
    text = f"Give up this game ({title(seat.game.result)})? {_what_is_lost(seat.game)}"
    await require_consent(turn, command, seat.game, text, "Yes, resign")
    return await save_and_show(turn, seat, seat.game.ended(Status.RESIGNED, turn.now), "")


async def again(turn: Turn, command: Command) -> Reply:
    return await _again(turn, (await turn.finished_seat(command.number("game"))).game)


async def _again(turn: Turn, past: Game, always_ask: bool = False) -> Reply:
    command = Command("again", {"game": str(past.number)})
    sealed_until = past.sealed_until if past.sealed(turn.now) else None
    text = f"The deal of game {past.number} again."
    return await _practise(turn, command, past.history.deal, text, sealed_until=sealed_until, always_ask=always_ask)


async def try_deal(turn: Turn, command: Command) -> Reply:
    owner, number, version = (command.number(name) or 0 for name in ("player", "game", "version"))
    seat = await turn.store.games.numbered(owner, number)
    # The version is known only to those who were shown the button.
    if not seat or seat.game.version != version or seat.game.playing or seat.game.sealed(turn.now):
        return refused("That deal is no longer on offer. `/new` deals another.")
    if owner == turn.player:
        return await _again(turn, seat.game)
    text = "The same cards. When you finish, your result appears beside theirs."
    return await _practise(turn, command, seat.game.history.deal, text, rival=seat.game)


async def _practise(
    turn: Turn,
    command: Command,
    deal: Deal,
    text: str,
    *,
    sealed_until: int | None = None,
    rival: Game | None = None,
    always_ask: bool = False,
) -> Reply:
    game = replace(fresh_game(turn, deal, Origin.PRACTICE), sealed_until=sealed_until)
    ending = await _clear_slot(turn, command, game.slot, always_ask)
    return await begin(turn, game, f"{text} {_PRACTICE}", ending, rival)


def fresh_game(turn: Turn, deal: Deal, origin: Origin) -> Game:
    return Game(turn.player, History.begin(deal), origin, dealt_at=turn.now)


async def begin(turn: Turn, game: Game, text: str, ending: Game | None = None, rival: Game | None = None) -> Reply:
    preferences = await turn.store.players.preferences(turn.player)
    game = await turn.store.games.add(game, ending=ending, rival=rival)
    text += f"\nFoundations start at **{RANK_LABELS[game.history.table.base]}**."
    if game.number == 1:
        text += " New here? See `/rules`."
    return await show(turn, Seat(game, preferences), text)


async def _clear_slot(turn: Turn, command: Command, slot: str, always_ask: bool = False) -> Game | None:
    """The unfinished game that a new one replaces, now ended. Asks first if it has begun."""
    seat = await turn.store.games.in_slot(turn.player, slot)
    game = seat.game if seat else None
    if game and game.begun:
        text = f"You have an unfinished game ({title(game.result)}). Replace it? {_what_is_lost(game)}"
        await require_consent(turn, command, game, text, "Yes, deal")
    elif always_ask:
        await require_consent(turn, command, game, "Play this deal again, as practice?", "Yes, deal")
    return game.ended(Status.ABANDONED, turn.now) if game else None


def _what_is_lost(game: Game) -> str:
    daily = " You get no second ranked attempt at this daily." if game.day else ""
    if not game.begun:
        return f"You have made no move, so it doesn't count.{daily}"
    counts = "It is practice, so it doesn't count" if game.origin is Origin.PRACTICE else "It counts as a loss"
    return f"{counts}, with {cards_home(game.result)}.{daily}"
