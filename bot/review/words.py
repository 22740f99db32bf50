"""A point in words: when it happened, what was played, and why it matters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter

from bot.coach.refuting import Cause, Evidence, Harm, Refutation
from bot.coach.waiting import why_it_waits
from bot.engine.cards import Card
from bot.engine.count import counts_draws
from bot.engine.draws import play_runs, runs_of
from bot.engine.moves import DRAW, Area, Move, Pile, Transfer, pile_name
from bot.engine.table import Table
from bot.notation.describe import move_label
from bot.notation.steps import from_stock_label, step_label, steps_of, steps_told, with_steps_left
from bot.review.outcomes import Outcome, outcomes_of
from bot.review.points import Point, PointKind
from bot.review.replay import AsPlayed, cards_moved, moves_in_common
from bot.search.lines import steps_in
from bot.search.position import seen_position
from bot.text.messages import NOTHING, Message, all_of, any_of, joined, lines, msg, plural, verbatim

MOST_STEPS_TOLD = 5
_MOST_NAMED, _MOST_BUILDS_NAMED = 6, 3


def when(played: AsPlayed) -> Message:
    """`at move 28`, by the table's own count. In a one-deck game a draw has no number of its own."""
    first, last = played.count_before + 1, played.count_after
    if last < first:
        # Translators: {after} is "after move 12" or "before any card moved".
        return msg("while drawing {after}", after=after_move(last))
    if first == last:
        return msg("at move {move}", move=first)
    return msg("in moves {move} to {last}", move=first, last=last)


def after_move(count: int) -> Message:
    """Names a position by what the table's count read there."""
    return msg("after move {move}", move=count) if count else msg("before any card moved")


def commands_in(table: Table, played: AsPlayed) -> Message:
    """The first few steps that were played from this table, as the player made them."""
    labels: list[Message] = []
    for step in played.steps[: steps_told(len(played.steps), MOST_STEPS_TOLD)]:
        if played.drew_first and not labels and isinstance(move := step[0], Transfer):
            labels.append(from_stock_label(table.view(), move))
        else:
            labels.append(step_label(table, step, with_draws=False))
        table = play_runs(table, runs_of(step))
    return with_steps_left(labels, len(played.steps))


def reason_of(point: Point) -> Message:
    match point.kind:
        case PointKind.MISTAKE:
            return _mistake(point)
        case PointKind.LUCK:
            return _luck(point)
        case PointKind.ADVISED:
            return msg("You were following advice, so this counts neither for you nor against you.")
        case PointKind.LOSING:
            return msg("With the face-down cards known, there was a win before this move, and none after it.")
        case PointKind.DETOUR:
            return _detour(point)


def _mistake(point: Point) -> Message:
    advice, found = _card_to_leave(point) or _draw_too_soon(point), point.why
    if not found:
        return lines(advice or msg("No one card explains it, so here are both outcomes."), _both_outcomes(point))
    if advice and found.evidence in (Evidence.FIRST_PASS, Evidence.SHUFFLES):
        found = found._replace(cause=None)  # The advice has already said what the move gives up.
    return lines(advice, _refutation(point, found))


def _card_to_leave(mistake: Point) -> Message:
    """Why the card that was played should have waited, if the better plan leaves it and play found no other cause."""
    table, move = mistake.table, mistake.played[0]
    known, draws_instead = seen_position(table.view()), set(mistake.better) == {DRAW}
    if not isinstance(move, Transfer) or move.source is Area.FOUNDATION:
        return NOTHING
    has_cause = mistake.why and mistake.why.cause
    is_played_too = any(card == table.view().lead_card(move) for card, _ in cards_moved(table, mistake.better))
    if is_played_too or (has_cause and not draws_instead):
        return NOTHING
    return why_it_waits(known, next(steps_in(known, [move])), draws_instead=draws_instead)


def _draw_too_soon(mistake: Point) -> Message:
    """Where passes are limited, a draw that the better plan can do without covers a card that may soon have a place."""
    table, has_cause = mistake.table, mistake.why and mistake.why.cause
    covers_a_card = mistake.played[0] == DRAW and table.waste and table.stock
    if table.turnovers is None or not covers_a_card or DRAW in mistake.better or has_cause:
        return NOTHING
    return msg(
        "This covers {card} too soon: the better plan needs no draw, and passes are limited.", card=table.waste[-1]
    )


def _refutation(mistake: Point, found: Refutation) -> Message:
    cause, named = found.cause, list(map(verbatim, found.cards[:_MOST_NAMED]))
    cards = any_of(filter(None, [joined(named[:-1], ", "), *named[-1:]]))
    match found.evidence:
        case Evidence.PASSED if cause and cause.harm is Harm.SKIPPED:
            return msg("This passes over {card}, and the next pass through the stock skips it.", card=cause.card)
        case Evidence.PASSED:
            outcome = NOTHING
        case Evidence.STUCK if not found.cards:
            outcome = msg("After this, no moves can turn up another card.")
        case Evidence.STUCK:
            outcome = msg("After this, no moves can free the reserve's {card}.", card=cards)
        case Evidence.NO_WIN:
            outcome = msg("Every card's place was known, and after this no line wins.")
        case Evidence.NEXT_CARD:
            outcome = joined([msg("If {cards} comes next, you are stuck.", cards=cards), _for_the_better(found)])
        case Evidence.FOLLOW_UP:
            stuck = msg("Even after the best plan from there, you are stuck if {cards} comes next.", cards=cards)
            outcome = joined([stuck, _for_the_better(found)])
        case Evidence.FIRST_PASS | Evidence.SHUFFLES:
            outcome = msg(
                "A simple player tried both on {games} shuffles of the unseen cards. It got stuck in {worse} this way, "
                "and in {better} after the better plan.",
                games=found.games,
                worse=found.worse,
                better=found.better,
            )
        case _:
            outcome = _trials(found)
    return joined([_harm(mistake, cause) if cause else NOTHING, outcome])


def _harm(mistake: Point, cause: Cause) -> Message:
    match cause.harm:
        case Harm.COVERED:
            return msg("This way, {card} ends up buried.", card=cause.card)
        case Harm.WRONG_TWIN:
            return msg("This way, {card} ends up buried instead of its twin.", card=cause.card)
        case Harm.HOME:
            return msg("This way, {card} goes home while it is still needed to build on.", card=cause.card)
        case Harm.SKIPPED:
            return msg("This way, {card} lies where the draws skip it.", card=cause.card)
        case Harm.LEFT_BEHIND:
            return msg("This way, {card} is left in the waste, with no pass to come.", card=cause.card)
        case Harm.DRAWN_PAST:
            return _drawn_past(mistake, cause.card)
        case Harm.TAKEN:
            return msg("This way, {card} leaves the stock before it is needed.", card=cause.card)


def _drawn_past(mistake: Point, card: Card) -> Message:
    turnovers = mistake.reached.turnovers
    if turnovers != mistake.table.turnovers:
        return msg("This draws past {card}, which the better plan plays, and uses up a pass.", card=card)
    if turnovers:
        return msg("This draws past {card}, which the better plan plays. Drawing round to it costs a pass.", card=card)
    return msg("This draws past {card}, which the better plan plays, and there is no other pass.", card=card)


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
        msg("Your way: {table}", table=yours),
        msg("The better plan: {table}", table=better),
    )


def _outcome(outcome: Outcome) -> Message:
    tops, home, chance = joined(verbatim(pile[-1]) for pile in outcome.tableau if pile), outcome.home, outcome.chance
    table = msg("piles end in {cards}, {home} home, {chance:.0%} to win", cards=tops, home=home, chance=chance)
    reach = msg("only here the draws reach {cards}", cards=joined(map(verbatim, outcome.only_here)))
    opens = NOTHING if outcome.opens is None else msg("a card turns up in {pile}", pile=pile_name(outcome.opens))
    return joined([table, opens, reach if outcome.only_here else NOTHING], "; ")


def _detour(point: Point) -> Message:
    """The idea, and then both counts in parts. Each side's parts add up to its figure in the headline."""
    (draws, builds, home), (its_draws, its_builds, its_home) = map(_parts_of, (point.played, point.better))
    parts = [
        msg("Draws: {yours:,} your way, {its:,} its way.", yours=draws, its=its_draws)
        if counts_draws(point.table.variant)
        else NOTHING,
        msg("Moves that send no card home: {yours:,} your way, {its:,} its way.", yours=builds, its=its_builds),
        msg("Moves that send a card home: {yours:,} your way, {its:,} its way.", yours=home, its=its_home),
    ]
    idea = next(_ideas_in(point), None) or _first_difference(point)
    return lines(idea, joined([msg("From what you could see, the coach gets at least as far."), *parts]))


def _parts_of(line: Sequence[Move]) -> tuple[int, int, int]:
    """How many draws, builds and moves home a line has."""
    draws, home = line.count(DRAW), sum(isinstance(move, Transfer) and move.target is Area.FOUNDATION for move in line)
    return draws, len(line) - draws - home, home


def _ideas_in(detour: Point) -> Iterator[Message]:
    """What the shorter way does and the player didn't, the plainest first."""
    table = detour.table
    made_too = {(card, pile) for card, pile, _ in _builds_that_uncover(table, detour.played, len(detour.played))}
    uncovering = _builds_that_uncover(table, detour.better, MOST_STEPS_TOLD)
    for card, pile, home in sorted(uncovering, key=itemgetter(2), reverse=True):
        if (card, pile) not in made_too:
            yield plural(
                "Move {card} off {pile}, and {count} card under it goes home.",
                "Move {card} off {pile}, and {count} cards under it go home.",
                home,
                card=card,
                pile=msg("the waste") if pile is Area.WASTE else pile_name(pile),
            )
    yours, its = (list(cards_moved(table, line)) for line in (detour.played, detour.better))
    taken = {card for card, move in yours if move.source is Area.WASTE}
    for card, move in its[:MOST_STEPS_TOLD]:
        if move.source is Area.WASTE and card not in taken:
            yield msg("Play {card} from the waste when it shows. Your way left it there.", card=card)
    built = {card for card, move in its if move.target is not Area.FOUNDATION}
    needless = Counter(card for card, move in yours if move.target is not Area.FOUNDATION and card not in built)
    if most := dict(needless.most_common(_MOST_BUILDS_NAMED)):
        yield plural(
            "You spent {count} move on building {cards}, which the shorter way never builds.",
            "You spent {count} moves on building {cards}, which the shorter way never builds.",
            sum(most.values()),
            cards=all_of(most),
        )


def _builds_that_uncover(table: Table, line: Sequence[Move], steps: int) -> Iterator[tuple[Card, Pile, int]]:
    """Among a line's first steps: each card that is built, its pile, and how many cards under it then go home."""
    played = 0
    for step in islice(steps_of(line), steps):
        played, move = played + len(step), step[-1]
        before = table.play_all(step[:-1])
        table = before.play(move)
        if not isinstance(move, Transfer) or move.target is Area.FOUNDATION:
            continue
        source = move.source
        if source is Area.WASTE:
            under, later = len(table.waste), list(line[played:])
        elif isinstance(source, int):
            under = len(before.tableau[source]) - move.count
            later = [
                each for each in line[played:] if isinstance(each, Transfer) and source in (each.source, each.target)
            ]
        else:
            continue
        if home := moves_in_common(later, [Transfer(source, Area.FOUNDATION)] * under):
            yield before.view().lead_card(move), source, home


def _first_difference(detour: Point) -> Message:
    view, yours, its = detour.table.view(), detour.played[0], detour.better[0]
    if isinstance(yours, Transfer) and isinstance(its, Transfer):
        return msg(
            "Play {better} first, rather than {played}.", better=move_label(view, its), played=move_label(view, yours)
        )
    if isinstance(its, Transfer):
        return msg("Play {better} before you draw again.", better=move_label(view, its))
    assert isinstance(yours, Transfer)  # a detour starts where the two ways part
    return msg("Draw before you move {card}.", card=view.lead_card(yours))


def _luck(point: Point) -> Message:
    return joined([_bad_card(point), msg("From what you could see, no plan was clearly better.")])


def pile_of_bad_card(luck: Point) -> Pile | None:
    """Where the bad luck's last card showed. The words name this card, and the picture points it out."""
    table, reached, move = luck.table, luck.reached, luck.played[-1]
    pile = move.source if isinstance(move, Transfer) else None
    if isinstance(pile, int) and reached.face_down[pile] != table.face_down[pile]:
        return pile
    if move == DRAW and not table.stock_seen:
        return Area.WASTE
    if len(table.reserve) > len(reached.reserve) > 0 and not table.variant.open_reserve:
        return Area.RESERVE
    return None


def _bad_card(luck: Point) -> Message:
    """What turned up."""
    reached, pile = luck.reached, pile_of_bad_card(luck)
    is_stuck = not luck.after and not seen_position(reached.view()).is_complete
    if isinstance(pile, int):
        facts = {"card": reached.tableau[pile][-1], "pile": pile_name(pile)}
        if is_stuck:
            return msg("{card} turned up in {pile}, and no moves can turn up another card.", **facts)
        return msg("{card} turned up in {pile}.", **facts)
    if pile is Area.WASTE:
        return msg("The stock turned out badly.")
    if pile is Area.RESERVE:
        if is_stuck:
            return msg("The reserve turned up {card}, and no moves can free it.", card=reached.reserve[-1])
        return msg("The reserve turned up {card}.", card=reached.reserve[-1])
    return NOTHING
