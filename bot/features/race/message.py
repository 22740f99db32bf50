"""A race's one public message: who has joined, then everyone's progress, then the result."""

from dataclasses import replace

from bot.days import time_and_wait
from bot.features.race.rankings import entrant_names, race_result, ranking
from bot.play.context import Context
from bot.play.display.phrases import bold, dotted
from bot.play.screens import Action, Audience, PostedAt, Screen, Tone, Topic, Upkeep
from bot.store.servers.races import FEWEST_RACERS, MOST_RACERS, Race
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural

OPEN_MY_TABLE = msg("Open my table")
LEAVE = msg_as("a race", "Leave")


async def race_message(context: Context, race: Race) -> Screen:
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
        body = lines(started, await ranking(context, race.racers, in_public=True, race=True))
        buttons = [button(OPEN_MY_TABLE, "open", Tone.PRIMARY), button(msg_as("button", "Refresh"), "look")]
    else:
        body = await _result(context, race) if race.started_at else msg("This race was called off before it started.")
        again = f"race {race.deal.variant.id} {race.minutes}"
        buttons = [Action(msg("New race"), again, Tone.PRIMARY, for_anyone=True, replaces=False)]
    if race.ended_at is None:
        buttons += [replace(each, for_anyone=True) for each in context.touch_buttons()]
    limit = plural("{count} minute", "{count} minutes", race.minutes)
    heading = dotted(joined(["🏁", bold(msg("Race: {game}", game=race.deal.variant.name))]), limit)
    topic = Topic(Upkeep.LIVE, "race", race.id)
    return Screen(lines(heading, body), Audience.PUBLIC, actions=buttons, topic=topic, locale=race.locale)


async def note_posted(context: Context, topic: Topic, posted: PostedAt) -> None:
    await context.store.races.note(topic.number, channel=posted.channel, message=posted.message, due=context.now)


async def take_name_out(context: Context) -> bool:
    """A player is deleting their data, so the messages of their recent races must be written again."""
    await context.store.races.before_forgetting(context.player, context.now)
    return False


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
