"""A review's points and findings, in words and on a table."""

from bot.coach.judge import MATTERS
from bot.coach.reasons import why
from bot.engine.count import count_of, count_words
from bot.engine.moves import DRAW, Area
from bot.play.display.plans import listed, plan_marks, point_at, steps_of
from bot.render.comparison import Comparison, Side
from bot.render.marks import Marks
from bot.render.panel import Panel
from bot.review.outcomes import outcomes_of
from bot.review.points import Kind, Point, Review
from bot.review.words import reason_of
from bot.text.messages import NOTHING, Message, joined, lines, msg

_MOST_STEPS_TOLD, _LONGEST_WAY_TOLD = 5, 36


def headline(point: Point) -> Message:
    facts = {"move": point.move, "last": point.last, "before": point.before, "after": point.after}
    match point.kind, point.move == point.last:
        case Kind.MISTAKE, True:
            text = msg("**Mistake** at move {move}: the chance fell from {before:.0%} to {after:.0%}.", **facts)
        case Kind.MISTAKE, False:
            text = msg(
                "**Mistake** in moves {move} to {last}: the chance fell from {before:.0%} to {after:.0%}.", **facts
            )
        case Kind.LUCK, True:
            text = msg("**Bad luck** at move {move}: the chance fell from {before:.0%} to {after:.0%}.", **facts)
        case Kind.LUCK, False:
            text = msg(
                "**Bad luck** in moves {move} to {last}: the chance fell from {before:.0%} to {after:.0%}.", **facts
            )
        case Kind.ADVISED, True:
            text = msg("**On advice:** move {move}.", **facts)
        case Kind.ADVISED, False:
            text = msg("**On advice:** moves {move} to {last}.", **facts)
        case Kind.DETOUR, _:
            variant = point.table.variant
            spent, needed = count_words(variant, count_of(variant, point.played)), count_of(variant, point.better)
            text = msg(
                "**Detour** in moves {move} to {last}: {spent}, where the coach needs {needed:,}.",
                spent=spent,
                needed=needed,
                **facts,
            )
        case _:
            played = point_at(point.table, point.played).label
            text = msg("**The losing step** was move {move}, **{played}**.", played=played, **facts)
    then = NOTHING if point.then is None else msg("The next card cut it to {chance:.0%}.", chance=point.then)
    return joined([text, then])


def what_was_played(point: Point) -> Message:
    return msg("You played: {steps}", steps=listed(point.table, point.played, _MOST_STEPS_TOLD, numbered=False))


def told(point: Point, review: Review) -> tuple[Message, Panel]:
    """The whole of a point's page."""
    table, reason = point.table, reason_of(point)
    if point.kind is Kind.MISTAKE:
        steps = NOTHING if set(point.better) == {DRAW} else listed(table, point.better)  # or its reason says as much
        better = msg("Better: {steps}", steps=lines(steps, why(table.view(), point.better).words))
        story = lines(what_was_played(point), reason, better)
        return story, Panel(msg("The better plan"), table.view(), plan_marks(table, point.better))
    if point.kind is Kind.DETOUR:
        shorter = msg("Shorter: {steps}", steps=listed(table, point.better, _LONGEST_WAY_TOLD, numbered=False))
        start = Panel(msg("The shorter way"), table.view(), point_at(table, next(steps_of(point.better))).marks)
        return lines(what_was_played(point), reason, shorter), start
    if point.kind is Kind.LOSING and point.better:
        win = point_at(table, next(steps_of(point.better)))
        story = lines(joined([reason, msg("**{better}** kept the win.", better=win.label)]), _excuse(point, review))
        return story, Panel(msg("This kept the win"), table.view(), win.marks)
    reached = point.reached
    marks = Marks({Area.RESERVE: 1} if point.kind is Kind.LUCK and reached.reserve != table.reserve else {})
    caption = msg("After move {move}", move=point.last)
    return lines(what_was_played(point), reason), Panel(caption, reached.view(), marks)


def comparison_of(point: Point) -> Comparison:
    captions = msg("Your way"), msg("The better plan")
    pairs = zip(captions, outcomes_of(point), strict=True)
    return Comparison(*(Side(caption, it.chance, it.foundations, it.tableau, it.only_here) for caption, it in pairs))


def _excuse(point: Point, review: Review) -> Message:
    """The move may also be a mistake that was too small to be shown, or one that the coach couldn't judge."""
    mistakes = (each for each in review.points if each.kind is Kind.MISTAKE and each.fork == point.fork)
    is_costly = point.gave_up or point.before - point.after >= MATTERS
    if is_costly or any(each.move <= point.move <= each.last for each in mistakes):
        return NOTHING
    return msg("From what you could see, no plan was clearly better.")


def finding(review: Review, moves: int) -> Message:
    """What the solver proved about a game that was not won, if no point says it."""
    if not review.turning or any(each.kind is Kind.LOSING and not each.taken_back for each in review.points):
        return NOTHING
    winnable, lost = review.turning
    lost_by = msg("It was lost by move {move}.", move=lost) if lost else NOTHING
    if lost == 0:
        return msg("This deal never had a win, however it was played.")
    if winnable is None:
        return joined([msg("I couldn't tell in time whether this deal had a win."), lost_by])
    if winnable == moves:
        return msg("You could still have won when the game ended.")
    had = msg("It still had a win before move {move}.", move=winnable + 1)
    return joined(
        [had, lost_by, NOTHING if review.turning.is_exact else msg("I couldn't tell in time which step lost.")]
    )
