"""Results on the same cards, side by side: in a race, a challenge or Try my deal."""

from collections.abc import Sequence

from bot.play.context import Context
from bot.play.display.phrases import NAMELESS, dotted, outcome
from bot.store.servers.entrants import Entrant, Scoring, placed
from bot.store.servers.races import Race
from bot.text.messages import NOTHING, Message, joined, lines, msg

MOST_RANKED = 10


async def entrant_names(context: Context, entrants: Sequence[Entrant], *, in_public: bool) -> dict[int, Message]:
    """The names to show. In public, a player with private tables, or who has left the boards, isn't named."""
    names = await context.names([each.player for each in entrants])
    return names | {each.player: msg("a private player") for each in entrants if each.private and in_public}


def figures_of(entrant: Entrant) -> Message:
    if not entrant.result or not entrant.begun:
        return msg("no move made")
    # Translators: which attempt at a deal this result came from, as in "try 2".
    again = msg("try {number}", number=entrant.tries) if entrant.tries > 1 else NOTHING
    return joined([outcome(entrant.result), again], ", ")


async def ranking(context: Context, entrants: Sequence[Entrant], scoring: Scoring, *, in_public: bool) -> Message:
    """A line for each of the best few entrants, and one for the player wherever they stand."""
    places = enumerate(placed(entrants, scoring))
    shown = [(place, each) for line, (place, each) in places if line < MOST_RANKED or each.player == context.player]
    names = await entrant_names(context, [each for _, each in shown], in_public=in_public)
    # A name goes last on its line, where right-to-left text can't reorder the figures.
    return lines(*(dotted(joined([f"`{place}`", figures_of(each)]), names[each.player]) for place, each in shown))


async def race_result(context: Context, race: Race, *, in_public: bool) -> Message:
    """The headline and ranking of a race or a challenge that has ended."""
    winners = [each for each in race.racers if each.seat in race.winners]
    names = [*(await entrant_names(context, winners, in_public=in_public)).values()]
    return lines(
        _headline(race, winners, names), await ranking(context, race.racers, race.scoring, in_public=in_public)
    )


def _headline(race: Race, winners: Sequence[Entrant], names: Sequence[Message]) -> Message:
    if not race.winners:
        return msg("Nobody made a move, so nobody won.")
    if len(race.winners) > 1:
        return msg("🏆 A tie: {names}", names=joined([*names, *[NAMELESS] * (len(race.winners) - len(names))], ", "))
    if not winners or not winners[0].result:
        return msg("🏆 The winner has since deleted their data.")
    if winners[0].result.won and race.is_challenge:
        if race.by_count:
            return msg("🏆 Both won. The fewest moves: {name}", name=names[0])
        return msg("🏆 The only one to win: {name}", name=names[0])
    if winners[0].result.won:
        return msg("🏆 First to win: {name}", name=names[0])
    if race.by_count:
        return msg("🏆 Level on cards home, and fewest moves: {name}", name=names[0])
    if winners[0].result.home <= race.deal.variant.dealt_home:  # Those who never moved have these cards home too.
        return msg("🏆 The only one to make a move: {name}", name=names[0])
    return msg("🏆 Most cards home: {name}", name=names[0])
