"""A point's reason, in the reader's language."""

from collections.abc import Sequence

from bot.coach.knowledge import knowledge_of
from bot.coach.refuting import Cause, Check, Harm, Refutation
from bot.engine.count import counts_draws
from bot.engine.moves import DRAW, Area, Move, Transfer
from bot.review.outcomes import Outcome, outcomes_of
from bot.review.points import Kind, Point
from bot.text.messages import NOTHING, Message, any_of, joined, lines, msg, verbatim

_MOST_NAMED = 6


def reason_of(point: Point) -> Message:
    match point.kind:
        case Kind.MISTAKE:
            return _refutation(point.why) if point.why else _both_outcomes(point)
        case Kind.LUCK:
            return _luck(point)
        case Kind.ADVISED:
            return msg("You were following advice, so this counts neither for you nor against you.")
        case Kind.LOSING:
            return msg("With the face-down cards known, there was a win before this move, and none after it.")
        case Kind.DETOUR:
            return _detour(point)


def _refutation(found: Refutation) -> Message:
    cause, named = found.cause, list(map(verbatim, found.cards[:_MOST_NAMED]))
    cards = any_of(filter(None, [joined(named[:-1], ", "), *named[-1:]]))
    match found.check:
        case Check.PASSED if cause:
            return msg("This passes over {card}, and the next pass through the stock skips it.", card=cause.card)
        case Check.STUCK:
            outcome = msg("After this, no moves can free the reserve's {card}.", card=cards)
        case Check.NO_WIN:
            outcome = msg("Every card's place was known, and after this no line wins.")
        case Check.NEXT_CARD:
            outcome = joined([msg("If {cards} comes next, you are stuck.", cards=cards), _for_the_better(found)])
        case Check.FOLLOW_UP:
            stuck = msg("Even after the best plan from there, you are stuck if {cards} comes next.", cards=cards)
            outcome = joined([stuck, _for_the_better(found)])
        case _:
            outcome = _trials(found)
    return joined([_harm(cause) if cause else NOTHING, outcome])


def _harm(cause: Cause) -> Message:
    match cause.harm:
        case Harm.COVERED:
            return msg("This way, {card} ends up buried.", card=cause.card)
        case Harm.WRONG_TWIN:
            return msg("This way, {card} ends up buried instead of its twin.", card=cause.card)
        case Harm.HOME:
            return msg("This way, {card} goes home while it is still needed to build on.", card=cause.card)
        case Harm.SKIPPED:
            return msg("This way, {card} lies where the draws skip it.", card=cause.card)
        case Harm.TAKEN:
            return msg("This way, {card} leaves the stock before it is needed.", card=cause.card)


def _for_the_better(found: Refutation) -> Message:
    if not found.better:
        return msg("After the better plan, no next card stops you.")
    return msg(
        "Next cards that stop you: {worse} this way, and at most {better} after the better plan.",
        worse=found.worse,
        better=found.better,
    )


def _trials(found: Refutation) -> Message:
    if found.cards:
        return msg(
            "The reserve's {card} is the danger: it stopped {worse} of {games} trial games this way, "
            "and {better} after the better plan.",
            card=found.cards[0],
            worse=found.worse,
            better=found.better,
            games=found.games,
        )
    return msg(
        "In {saved} of {games} trial games you got stuck this way, while the better plan used {card} and got through.",
        card=found.cause and found.cause.card,
        saved=found.saved,
        games=found.games,
    )


def _both_outcomes(point: Point) -> Message:
    """With no reason to give, the two tables are set side by side."""
    yours, better = map(_outcome, outcomes_of(point))
    return lines(
        msg("No one card explains it, so here are both outcomes."),
        msg("Your way: {table}", table=yours),
        msg("The better plan: {table}", table=better),
    )


def _outcome(outcome: Outcome) -> Message:
    tops, home, chance = joined(verbatim(pile[-1]) for pile in outcome.tableau if pile), outcome.home, outcome.chance
    table = msg("piles end in {cards}, {home} home, {chance:.0%} to win", cards=tops, home=home, chance=chance)
    reach = msg("only here the draws reach {cards}", cards=joined(map(verbatim, outcome.only_here)))
    return joined([table, reach if outcome.only_here else NOTHING], "; ")


def _detour(point: Point) -> Message:
    draws, builds = zip(*((line.count(DRAW), _builds_in(line)) for line in (point.played, point.better)), strict=True)
    return joined(
        [
            msg("From what you could see, the coach gets as far, with as many cards home."),
            msg("Draws: {yours:,} your way, {its:,} its way.", yours=draws[0], its=draws[1])
            if counts_draws(point.table.variant)
            else NOTHING,
            msg("Moves that send no card home: {yours:,} your way, {its:,} its way.", yours=builds[0], its=builds[1]),
        ]
    )


def _builds_in(line: Sequence[Move]) -> int:
    return sum(isinstance(move, Transfer) and move.target is not Area.FOUNDATION for move in line)


def _luck(point: Point) -> Message:
    reached = point.reached
    if len(point.table.reserve) > len(reached.reserve) > 0:
        card = reached.reserve[-1]
        if point.after or knowledge_of(reached.view()).is_complete:
            shown = msg("The reserve turned up {card}.", card=card)
        else:
            shown = msg("The reserve turned up {card}, and no moves can free it.", card=card)
    elif not point.table.stock_seen and point.played[-1] == DRAW:
        shown = msg("The stock turned out badly.")
    else:
        shown = NOTHING
    return joined([shown, msg("From what you could see, no plan was clearly better.")])
