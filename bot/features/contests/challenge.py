"""`/race opponent:@name`: a challenge to one friend, and the limits that keep it from being used to pester."""

from dataclasses import replace

from bot.days import time_and_wait
from bot.engine.variants import Variant
from bot.features.contests.challenge_words import PLAY
from bot.features.contests.message import contest_message
from bot.play.context import Context, no_company
from bot.play.screens import Action, Audience, Screen, Tone, refused
from bot.preferences import Challenges
from bot.store.servers.races import CHALLENGER, OPPONENT, Race, Unsettled
from bot.text.messages import NOTHING, Message, msg

MOST_SENT, MOST_RECEIVED = 3, 5  # challenges in a day that are still open, or were never played
NOT_YOUR_CHALLENGE = msg("This challenge is between two other players. `/race opponent:` sends one of your own.")


async def challenge(context: Context, opponent: int, variant: Variant) -> Screen:
    if objection := no_company(context) or await _objection(context, opponent):
        return refused(objection)
    context.expect(Audience.PUBLIC)
    races, deal = context.store.races, await context.dealer.winnable(variant)
    sending = races.challenging(context.player, context.request.names, opponent, context.now)
    async with sending as (transaction, unsettled):
        pair = {context.player, opponent}
        if theirs := [it.id for it in unsettled if it.is_open and {it.challenger, it.opponent} == pair]:
            play = Action(PLAY, f"racing open {theirs[0]}", Tone.PRIMARY)
            return refused(msg("You two already have a challenge."), play)
        if objection := _too_many(context, opponent, unsettled):
            return refused(objection)
        where = context.place.guild, context.server_locale
        number = await races.add_challenge(transaction, context.player, opponent, deal, *where, context.now)
    made = await races.load(number, context.now)
    assert made
    return replace(await contest_message(context, made), pings=opponent)


async def _objection(context: Context, opponent: int) -> Message:
    guild = context.place.guild
    if opponent == context.player:
        return msg("You can't challenge yourself. `/daily` gives you a par to beat.")
    if opponent in context.request.bots:
        return msg("A bot can't be challenged. `/daily` gives you a par to beat.")
    if opponent >= 2**63 or (guild and await context.caller.leavers(guild, [opponent])):
        return msg("That person isn't in this server.")
    if (await context.store.players.preferences(opponent)).challenges == Challenges.OFF:
        return msg("That player has turned challenges off.")
    return NOTHING


def _too_many(context: Context, opponent: int, unsettled: list[Unsettled]) -> Message:
    """A challenge that was declined or withdrawn counts until its day is over, or it could be sent again at once."""
    sent = [each for each in unsettled if each.challenger == context.player]
    if again := [each.deadline for each in sent if each.opponent == opponent]:
        return msg("You can challenge that player again from {time}.", time=time_and_wait(max(again)))
    if len(sent) >= MOST_SENT:
        return msg(
            "You have sent {most} challenges that haven't been played out. Finish one, or wait until {time}.",
            most=MOST_SENT,
            time=time_and_wait(min(each.deadline for each in sent)),
        )
    if sum(each.opponent == opponent for each in unsettled) >= MOST_RECEIVED:
        return msg("That player has had enough challenges for today.")
    return NOTHING


async def decline(context: Context, race: Race) -> Screen:
    if not (own := race.racer(context.player)) or not race.is_challenge:
        return refused(NOT_YOUR_CHALLENGE)
    if own.seat == CHALLENGER and race.running and not any(each.result for each in race.racers):
        withdraw = Action(msg("Withdraw it"), f"racing withdraw {race.id}")
        return refused(msg("This is your own challenge. You can withdraw it until one of you starts."), withdraw)
    if own.seat != OPPONENT or not await context.store.races.call_off(race.id, OPPONENT, context.now):
        return _too_late()
    turn_off = Action(msg("Turn challenges off"), "settings challenges off")
    return Screen(msg("You have declined the challenge."), actions=[turn_off])


async def withdraw(context: Context, race: Race) -> Screen:
    if not (own := race.racer(context.player)) or not race.is_challenge or own.seat != CHALLENGER:
        return refused(NOT_YOUR_CHALLENGE)
    if not await context.store.races.call_off(race.id, CHALLENGER, context.now):
        return _too_late()
    return Screen(msg("You have withdrawn the challenge."))


def _too_late() -> Screen:
    return refused(msg("It is too late to call this challenge off."))


async def rematch(context: Context, race: Race) -> Screen:
    if not race.racer(context.player) or not race.is_challenge:
        return refused(NOT_YOUR_CHALLENGE)
    if not (others := [each.player for each in race.racers if each.player != context.player]):
        return refused(msg("Your opponent has since deleted their data. `/race opponent:` sends a new challenge."))
    return await challenge(context, others[0], race.deal.variant)
