"""What the page shows of a race beside the table, in place of the race's message in chat."""

from bot.features.contests.message import LEAVE, OPEN_MY_TABLE
from bot.play.context import Context
from bot.play.display.phrases import STATUS_WORDS, bold, dotted
from bot.play.screens import Action, Note, Tone
from bot.store.records import Status
from bot.store.servers.entrants import Entrant, placed
from bot.store.servers.races import FEWEST_RACERS, MOST_RACERS, Race
from bot.text.messages import NOTHING, Message, joined, msg, msg_as, numeral, verbatim
from bot.text.placeholders import Name


async def side_panel(context: Context, on_show: int | None) -> Note | None:
    """Beside a race's table, the rivals' progress.

    Beside any other table, the way into a race that the player has joined.
    """
    waiting: list[Race] = []
    for number in await context.store.races.joined_by(context.player):
        race = await context.store.races.load(number, context.now)
        # A challenge keeps the other player's progress secret, and is too slow to need watching.
        if not race or race.is_challenge or race.ended_at is not None or not (own := race.racer(context.player)):
            continue
        if own.result and own.result.number == on_show:
            return await _rivals(context, race, context.player)
        if race.guild == context.place.guild and _playing(own):
            waiting.append(race)
    return _way_in(min(waiting, key=lambda race: race.open), context.player) if waiting else None


def _playing(racer: Entrant) -> bool:
    return not racer.result or racer.result.status == Status.PLAYING


def _way_in(race: Race, player: int) -> Note:
    title = bold(msg("Race: {game}", game=race.deal.variant.name))
    if race.running:
        return Note(title, actions=[Action(OPEN_MY_TABLE, f"racing open {race.id}", Tone.PRIMARY)])
    actions = [Action(LEAVE, f"racing leave {race.id}")]
    if race.racers[0].player == player and len(race.racers) >= FEWEST_RACERS:
        actions.insert(0, Action(msg_as("a race", "Start"), f"racing start {race.id}", Tone.PRIMARY))
    count = msg("Joined: {players} of {most}.", players=len(race.racers), most=MOST_RACERS)
    return Note(dotted(title, count), actions=actions)


async def _rivals(context: Context, race: Race, player: int) -> Note:
    rivals = [each for _, each in placed(race.racers, race.scoring) if each.player != player]
    names = await context.store.players.names([each.player for each in rivals], race.guild)

    def progress(rival: Entrant) -> Message:
        name = msg("a private player") if rival.private else verbatim(Name(rival.player, names.get(rival.player, "")))
        ending = STATUS_WORDS[Status(rival.result.status)] if rival.result and not _playing(rival) else NOTHING
        return joined([joined([name, bold(numeral(rival.result.home if rival.result else 0))]), ending], ", ")

    return Note(msg("Cards home: {rivals}", rivals=dotted(*map(progress, rivals))))
