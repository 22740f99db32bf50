"""`/new together:true` and `together`: deal the channel's table, or bring it back to the bottom of the channel."""

from dataclasses import replace

from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.features.account.touch import touch
from bot.features.games.new import fresh_deal
from bot.features.together.mode import TOGETHER
from bot.features.together.reach import in_chat
from bot.features.together.words import record
from bot.notation.commands import Command
from bot.play.context import Context, no_company
from bot.play.display.table import show
from bot.play.screens import Action, Audience, Screen, Tone, refused
from bot.play.tables.finding import find_game, no_game
from bot.play.tables.starting import opening_of
from bot.preferences import Deals
from bot.store.servers.shared_tables import SharedTable
from bot.text.messages import NOTHING, Message, joined, lines, msg

_INVITATION = msg("**One table for the whole channel.** Anyone here can press a move, or type one.")


async def new_together(context: Context, command: Command) -> Screen:
    if objection := no_company(context):
        return refused(objection)
    if not in_chat(context):
        return refused(msg("That is done in chat, not at the touch table."))
    if "deal" in command.options:
        return refused(msg("A shared table gets a fresh deal, so that nobody knows its cards. Leave out the deal."))
    one_at_a_time = msg("A channel has one shared table at a time. To deal another, finish this one or end it first.")
    return await _call_back(context, one_at_a_time) or await _deal(context, command)


async def together(context: Context, command: Command) -> Screen:
    """With a game's name, this deals. Without one, it shows the channel's table, or else offers to deal one."""
    if command.options:
        return await new_together(context, command)
    if objection := no_company(context):
        return refused(objection)
    if table := await _call_back(context, NOTHING):
        return table
    text = lines(_INVITATION, await record(context, context.place.guild, context.place.channel or 0, context.now))
    deal = Action(msg("Deal a shared table"), f"together {DEFAULT_VARIANT.id}", Tone.PRIMARY, replaces=False)
    return Screen(text, actions=[deal])


async def touch_together(context: Context, command: Command) -> Screen:
    """The touch table shows a shared game only to those who have joined it from its channel."""
    if not (game := await find_game(context)) or game.mode != TOGETHER.name:
        return no_game(context)
    await context.store.shared_tables.join(game.number, context.player, context.request.names, context.now)
    return await touch(context, Command("touch", command.options))


async def _call_back(context: Context, text: Message) -> Screen | None:
    tables = context.store.shared_tables
    if not (game := await tables.running_in(context.place.channel or 0)):
        return None
    context.expect(Audience.PUBLIC)
    await tables.join(game.number, context.player, context.request.names, context.now)
    screen = await show(context, game, text)
    return replace(screen, topic=screen.topic and screen.topic._replace(anew=True))


async def _deal(context: Context, command: Command) -> Screen:
    variant, place = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)], context.place
    context.expect(Audience.PUBLIC)
    wanted = Deals[command.options.get("difficulty", Deals.WINNABLE).upper()]
    dealt, about_deal = await fresh_deal(context, variant, wanted)
    table = SharedTable(0, place.guild, place.channel or 0, context.server_locale)
    game = TOGETHER.new_game(context, dealt.history.start, grade=dealt.grade)
    game = await context.store.shared_tables.create(game, table, context.request.names)
    return await show(context, game, lines(_INVITATION, joined([about_deal, opening_of(game.history.table)])))
