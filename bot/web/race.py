"""What the page shows of a race beside the table, in place of the race's message in chat."""

from bot.play.phrases import STATUS_WORDS, bold, dotted
from bot.play.requests import Request
from bot.play.screens import Action, Screen, Tone
from bot.play.servers.race_message import LEAVE, OPEN_MY_TABLE
from bot.play.service import Service
from bot.store.current_races import current_races
from bot.store.records import Status
from bot.store.servers.entrants import Entrant, placed
from bot.store.servers.races import FEWEST_RACERS, MOST_RACERS, Race
from bot.text.messages import NOTHING, Message, joined, msg, msg_as, numeral, verbatim
from bot.text.tokens import Name


async def race_news(service: Service, asker: Request, on_show: int | None) -> Screen | None:
    """The rivals at a race's own table; at any other, the way into a race that the player has joined."""
    waiting: list[Race] = []
    for number in await current_races(service.store.database, asker.player):
        race = await service.store.races.load(number, service.clock())
        if not race or race.ended_at is not None or not (own := race.racer(asker.player)):
            continue
        if own.result and own.result.number == on_show:
            return await _rivals(service, race, asker.player)
        if race.guild == asker.place.guild and _playing(own):
            waiting.append(race)
    return _way_in(min(waiting, key=lambda race: race.open), asker.player) if waiting else None


def _playing(racer: Entrant) -> bool:
    return not racer.result or racer.result.status == Status.PLAYING


def _way_in(race: Race, player: int) -> Screen:
    title = bold(msg("Race: {game}", game=race.deal.variant.name))
    if race.running:
        return Screen(title, actions=[Action(OPEN_MY_TABLE, f"racing open {race.id}", Tone.PRIMARY)])
    actions = [Action(LEAVE, f"racing leave {race.id}")]
    if race.racers[0].player == player and len(race.racers) >= FEWEST_RACERS:
        actions.insert(0, Action(msg_as("a race", "Start"), f"racing start {race.id}", Tone.PRIMARY))
    count = msg("Joined: {players} of {most}.", players=len(race.racers), most=MOST_RACERS)
    return Screen(dotted(title, count), actions=actions)


async def _rivals(service: Service, race: Race, player: int) -> Screen:
    rivals = [each for _, each in placed(race.racers, race=True) if each.player != player]
    names = await service.store.players.names([each.player for each in rivals], race.guild)

    def progress(rival: Entrant) -> Message:
        name = msg("a private player") if rival.shy else verbatim(Name(rival.player, names.get(rival.player, "")))
        ending = STATUS_WORDS[Status(rival.result.status)] if rival.result and not _playing(rival) else NOTHING
        return joined([joined([name, bold(numeral(rival.result.home if rival.result else 0))]), ending], ", ")

    return Screen(msg("Cards home: {rivals}", rivals=dotted(*map(progress, rivals))))
