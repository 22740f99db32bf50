"""What a challenge says: the invitation, who has played, and the result with the two players' record."""

from bot.days import time_and_wait
from bot.features.contests.rankings import entrant_names, race_result
from bot.play.context import Context
from bot.play.display.phrases import NAMELESS, dotted
from bot.play.screens import Action, Note, Tone
from bot.store.records import Status
from bot.store.servers.entrants import Entrant
from bot.store.servers.races import CHALLENGER, OPPONENT, Race
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, verbatim
from bot.text.placeholders import Name

PLAY = msg_as("a challenge", "Play")


async def invitation(context: Context, race: Race) -> Note:
    """It gives no figure of either game, so that whoever plays second has no target to aim at."""
    names, seats = await entrant_names(context, race.racers, in_public=True), {it.seat: it for it in race.racers}
    if challenger := seats.get(CHALLENGER):  # Even a private player is named here, so that no ping is anonymous.
        names |= await context.names([challenger.player])
    if (opponent := seats.get(OPPONENT)) and not opponent.result:
        names[opponent.player] = verbatim(Name(opponent.player))  # A name without its text is written as a mention.
    sender, challenged = (names[seats[it].player] if it in seats else NAMELESS for it in (CHALLENGER, OPPONENT))
    text = lines(
        msg("{challenger} challenges {opponent}.", challenger=sender, opponent=challenged),
        msg(
            "You each play the same secret deal, whenever you like before {time}. The win with fewer moves takes it, "
            "or else the most cards home.",
            time=time_and_wait(race.deadline),
        ),
        *(dotted(_progress(each), names[each.player]) for each in race.racers if each.result),
    )
    play = Action(PLAY, f"racing open {race.id}", Tone.PRIMARY, for_anyone=True)
    decline = Action(msg_as("a challenge", "Decline"), f"racing decline {race.id}", for_anyone=True)
    return Note(text, [play, decline] if opponent and not opponent.result else [play])


def _progress(racer: Entrant) -> Message:
    if racer.result and racer.result.status == Status.PLAYING:
        return msg_as("a player in a challenge", "Playing")
    return msg_as("a player in a challenge", "Finished")


async def challenge_result(context: Context, race: Race, *, in_public: bool) -> Note:
    if race.called_off_by:
        declined = race.called_off_by == OPPONENT
        return Note(msg("This challenge was declined.") if declined else msg("This challenge was withdrawn."))
    if not race.winners:
        return Note(msg("This challenge has lapsed, with no result."))
    text = lines(await race_result(context, race, in_public=in_public), await _head_to_head(context, race, in_public))
    return Note(text, [Action(msg("Rematch"), f"racing rematch {race.id}", Tone.GOOD, for_anyone=True, replaces=False)])


async def _head_to_head(context: Context, race: Race, in_public: bool) -> Message:
    if len(race.racers) < len((CHALLENGER, OPPONENT)):
        return NOTHING
    first, second = (each.player for each in race.racers)
    record = await context.store.races.head_to_head(first, second, race.ended_at or 0)
    names = await entrant_names(context, race.racers, in_public=in_public)
    score = msg(
        "Head to head: {first} **{won}**, {second} **{lost}**.",
        first=names[first],
        second=names[second],
        won=record.won,
        lost=record.lost,
    )
    return joined([score, msg("Tied: {tied}.", tied=record.tied) if record.tied else NOTHING])
