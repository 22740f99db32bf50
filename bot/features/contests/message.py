"""The one public message of a race or a challenge: who is in it, then their progress, then the result."""

from dataclasses import replace

from bot.days import time_and_wait
from bot.features.contests.challenge_words import challenge_result, invitation
from bot.features.contests.rankings import entrant_names, race_result, ranking
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted
from bot.play.screens import Action, Audience, Note, PostedAt, Screen, Tone, Topic, Upkeep
from bot.store.servers.races import FEWEST_RACERS, MOST_RACERS, Race
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural

OPEN_MY_TABLE = msg("Open my table")
LEAVE = msg_as("a race", "Leave")


async def contest_message(context: Context, race: Race) -> Screen:
    if not race.is_challenge:
        body = await _race(context, race)
    elif race.running:
        body = await invitation(context, race)
    else:
        body = await challenge_result(context, race, in_public=True)
    text, topic = lines(_heading(race), body.text), Topic(Upkeep.LIVE, "race", race.id)
    return Screen(text, Audience.PUBLIC, actions=body.actions, topic=topic, locale=race.locale)


def pointer_to_result(race: Race) -> Screen:
    """What a challenge's invitation shrinks to, once its result is posted."""
    return Screen(dotted(_heading(race), msg("The result is below.")), Audience.PUBLIC, locale=race.locale)


def _heading(race: Race) -> Message:
    game = race.deal.variant.name
    if race.is_challenge:
        return joined(["⚔️", bold(msg("Challenge: {game}", game=game))])
    limit = plural("{count} minute", "{count} minutes", race.minutes)
    return dotted(joined(["🏁", bold(msg("Race: {game}", game=game))]), limit)


async def _race(context: Context, race: Race) -> Note:
    def button(label: Message, action: str, tone: Tone = Tone.PLAIN, enabled: bool = True) -> Action:
        return Action(label, f"racing {action} {race.id}", tone, enabled=enabled, for_anyone=True)

    if race.open:
        body = await _lobby(context, race)
        buttons = [
            button(msg_as("a race", "Join"), "join", Tone.PRIMARY),
            button(msg_as("a race", "Start"), "start", Tone.GOOD, len(race.racers) >= FEWEST_RACERS),
            button(LEAVE, "leave"),
        ]
    elif race.running:
        started = msg("**Go!** Racers, open your tables. Time is up at {time}.", time=time_and_wait(race.deadline))
        body = lines(started, await ranking(context, race.racers, race.scoring, in_public=True))
        buttons = [button(OPEN_MY_TABLE, "open", Tone.PRIMARY), button(msg_as("button", "Refresh"), "look")]
    else:
        body = await _result(context, race) if race.started_at else msg("This race was called off before it started.")
        again = f"race {race.deal.variant.id} {race.minutes}"
        buttons = [Action(msg("New race"), again, Tone.PRIMARY, for_anyone=True, replaces=False)]
    if race.ended_at is None:
        buttons += [replace(each, for_anyone=True) for each in context.touch_buttons()]
    return Note(body, buttons)


async def note_posted(context: Context, topic: Topic, posted: PostedAt) -> None:
    races = context.store.races
    # Once a challenge's result is posted, a late press on its invitation must not make that its message again.
    if (race := await races.load(topic.number, context.now)) and not race.announced:
        await races.messages.note(race.id, channel=posted.channel, message=posted.message, due=context.now)


async def _lobby(context: Context, race: Race) -> Message:
    names = await entrant_names(context, race.racers, in_public=True)
    return lines(
        msg(
            "Everyone gets the same fresh deal, on a private table, with no coach, hint or check. The first to win "
            "takes it, or else whoever has the most cards home when time is up."
        ),
        msg("Joined: {players} of {most}.", players=len(race.racers), most=MOST_RACERS),
        *(dotted(f"`{seat}`", names[each.player]) for seat, each in enumerate(race.racers, 1)),
        msg("The first on this list starts it, before {time}.", time=time_and_wait(race.deadline)),
    )


async def _result(context: Context, race: Race) -> Message:
    code = msg("Deal code: `{code}`", code=race.deal.code) if race.deal.code else NOTHING
    return lines(await race_result(context, race, in_public=True), code)
