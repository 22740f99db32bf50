"""/race, and the buttons of races and challenges.

Every press also refreshes the race's message, so a race works even where the bot can't edit messages by itself.
"""

from dataclasses import replace

from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.features.contests.challenge import NOT_YOUR_CHALLENGE, challenge, decline, rematch, withdraw
from bot.features.contests.message import LEAVE, OPEN_MY_TABLE, contest_message
from bot.features.contests.mode import CHALLENGE, RACE, mode_for
from bot.notation.commands import Command
from bot.play.context import Answered, Context, no_company
from bot.play.display.table import switch_to
from bot.play.screens import Action, Audience, PostedAt, Screen, Tone, refused
from bot.play.tables.finding import numbered_game
from bot.play.tables.starting import begin
from bot.store.records import Game
from bot.store.servers.races import FEWEST_RACERS, MINUTE_MS, MOST_RACERS, Race
from bot.text.messages import NOTHING, Message, joined, msg

MINUTES_A_DECK, MOST_MINUTES, MINUTES_TO_START = 10, 120, 15
_GONE = msg("That race is no longer saved. `/race` starts another.")
_NOT_IN_IT = msg("You aren't in this race. `/race` starts another.")
_NOT_NAMED = msg("Your `/settings` keep you private, so the race's message doesn't name you.")


async def race(context: Context, command: Command) -> Screen:
    request, races = context.request, context.store.races
    variant = VARIANTS[command.options.get("variant", DEFAULT_VARIANT.id)]
    if opponent := command.number("opponent"):
        if "minutes" in command.options:
            return refused(msg("A challenge lasts a day, so it takes no time limit. Leave out the minutes."))
        return await challenge(context, opponent, variant)
    minutes = command.number("minutes") or MINUTES_A_DECK * variant.decks
    if objection := _objection(context, minutes):
        return refused(objection)
    if waiting := await races.waiting_for(context.player, context.now):
        text = msg("You are already in a race that hasn't started. Start it from its message, or leave it.")
        return refused(text, Action(LEAVE, f"racing leave {waiting}"))
    context.expect(Audience.PUBLIC)
    deal, deadline = await context.dealer.winnable(variant), context.now + MINUTES_TO_START * MINUTE_MS
    number = await races.create(
        context.player, request.names, deal, minutes, request.place.guild, context.server_locale, deadline
    )
    made = await races.load(number, context.now)
    assert made
    note = Screen(_NOT_NAMED, locale=context.locale) if made.racers[0].private else None
    return replace(await contest_message(context, made), companion=note)


def _objection(context: Context, minutes: int) -> Message:
    if minutes > MOST_MINUTES:
        return msg("A race's time limit is at most {most} minutes.", most=MOST_MINUTES)
    return no_company(context)


async def racing(context: Context, command: Command) -> Screen:
    races, number, action = context.store.races, command.number("id") or 0, command.options["action"]
    context.expect(Audience.PUBLIC if action == "rematch" else Audience.SEALED)
    before = await races.load(number, context.now)
    # A challenge lasts a day, so its two players may open it from anywhere.
    anywhere = before and before.is_challenge and before.racer(context.player)
    if not before or (before.guild != context.place.guild and not anywhere):
        return refused(_GONE)
    if action == "rematch":
        return await rematch(context, before)
    screen = await _ACTIONS[action](context, before)
    after = await races.load(number, context.now) or before
    if after.channel and after.message:
        # The edits from two presses at once can arrive in either order, so have the timed job check the message.
        await races.messages.note(number, shown=None, due=context.now)
    message = await contest_message(context, after)
    return replace(screen, companion=message) if screen.text else message


async def refuse_a_copy(context: Context, game: Game) -> Game:
    """Practising the cards of a running race would show them."""
    copies = await context.store.games.running_copies(context.player, game.history.deal)
    if any(copy.mode == CHALLENGE.name for copy in copies):
        raise Answered(refused(msg("Those cards can't be practised until your challenge is over.")))
    if any(copy.mode == RACE.name for copy in copies):
        raise Answered(refused(msg("Those are the cards of your race, so they can't be practised until it is over.")))
    return game


async def _join(context: Context, race: Race) -> Screen:
    races = context.store.races
    await races.join(race.id, context.player, context.request.names)
    race = await races.load(race.id, context.now) or race
    racer = race.racer(context.player)
    if not race.open:
        return await _open(context, race) if racer else refused(msg("It is too late to join. `/race` starts another."))
    if not racer:
        return refused(msg("This race is full, with {most} players. `/race` starts another.", most=MOST_RACERS))
    text = msg("You are in. Once the race starts, open your table here or from its message.")
    button = Action(OPEN_MY_TABLE, f"racing open {race.id}", Tone.PRIMARY)
    return Screen(joined([text, _NOT_NAMED if racer.private else NOTHING]), actions=[button])


async def _leave(context: Context, race: Race) -> Screen:
    if not race.racer(context.player):
        return refused(_NOT_IN_IT)
    await context.store.races.leave(race.id, context.player)
    after = await context.store.races.load(race.id, context.now)
    if after and after.started_at and after.racer(context.player):
        return refused(msg("The race has started. You can resign at your table, or just walk away."))
    was_last = after and not after.racers
    message = PostedAt(race.message, race.channel) if was_last and race.message else None
    return Screen(msg("You have left the race."), removes=message)


async def _start(context: Context, race: Race) -> Screen:
    if race.open and race.racers[0].player != context.player:
        return refused(msg("Only the first player on the list can start the race."))
    await context.store.races.start(race.id, context.now)
    race = await context.store.races.load(race.id, context.now) or race
    if race.open:
        return refused(msg("A race needs at least {fewest} players.", fewest=FEWEST_RACERS))
    return await _open(context, race)


async def _open(context: Context, race: Race) -> Screen:
    if not (racer := race.racer(context.player)):
        return refused(NOT_YOUR_CHALLENGE if race.is_challenge else _NOT_IN_IT)
    if race.open:
        button = Action(OPEN_MY_TABLE, f"racing open {race.id}", Tone.PRIMARY)
        return refused(msg("The race hasn't started yet."), button)
    if racer.result:
        return await switch_to(context, await numbered_game(context, racer.result.number), NOTHING)
    if not race.running and race.is_challenge:
        return refused(msg("That challenge is over. `/race opponent:` sends another."))
    if not race.running:
        return refused(msg("That race is over. `/race` starts another."))
    game = mode_for(race).new_game(context, race.deal, race.deadline, race=race.id, deadline=race.deadline)
    return await begin(context, game, mode_for(race).opening(race))


async def _look(context: Context, race: Race) -> Screen:
    return Screen(NOTHING)


_ACTIONS = {"join": _join, "leave": _leave, "start": _start, "open": _open, "look": _look}
_ACTIONS |= {"decline": decline, "withdraw": withdraw}
