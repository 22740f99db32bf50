"""/new: deals a ranked game, or a practice game from a deal code."""

from dataclasses import replace

from bot.engine.cards import write_cards
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.features.games.modes import PRACTICE, RANDOM, WINNABLE
from bot.notation.commands import Command
from bot.notation.deals import read_deal
from bot.play.context import Context
from bot.play.screens import Screen
from bot.play.tables.starting import begin, clear_slot, practise
from bot.preferences import Deals
from bot.search.dealing import Grade
from bot.store.records import Game
from bot.text.messages import Message, joined, msg

_GRADES = {
    Deals.GENTLE: (Grade.GENTLE, msg("A gentle deal, proven winnable.")),
    Deals.NORMAL: (Grade.NORMAL, msg("A normal deal, proven winnable.")),
    Deals.HARD: (Grade.HARD, msg("A hard deal, proven winnable.")),
}


async def new(context: Context, command: Command) -> Screen:
    variant = VARIANTS.get(command.options.get("variant", ""))
    if "deal" in command.options:
        deal = read_deal(command.options["deal"], variant, command.typed)
        command = Command("new", {"variant": deal.variant.id, "deal": deal.code or write_cards(deal.deck)})
        return await practise(context, command, PRACTICE.new_game(context, deal), msg("Your deal."))
    variant = variant or DEFAULT_VARIANT
    ending = await clear_slot(context, command, variant.id)
    context.expect(context.table_audience)
    wanted = Deals[command.options.get("difficulty", context.preferences.deals).upper()]
    if "difficulty" not in command.options and variant.grades and await _is_beginner(context):
        wanted = Deals.GENTLE
    game, text = await fresh_deal(context, variant, wanted)
    return await begin(context, game, text, ending=ending)


async def _is_beginner(context: Context) -> bool:
    store = context.store
    return not await store.games.has_won(context.player) and not await store.players.has_chosen(context.player, "deals")


async def fresh_deal(context: Context, variant: Variant, wanted: Deals) -> tuple[Game, Message]:
    if wanted is Deals.RANDOM:
        game = RANDOM.new_game(context, context.dealer.random(variant))
        return game, msg("A purely random deal: it may have no win.")
    grade, text = None, msg("A new deal, proven winnable.")
    if wanted in _GRADES and variant.grades:
        grade, text = _GRADES[wanted]
    elif wanted in _GRADES:
        text = joined([text, msg("{game} has no grades: its deals differ too little.", game=variant.name)])
    game = WINNABLE.new_game(context, await context.dealer.winnable(variant, grade))
    return replace(game, grade=grade), text
