"""A review's points and findings, in words and on a table."""

from collections.abc import Sequence

from bot.coach.judge import MATTERS
from bot.coach.reasons import why
from bot.engine.count import count_of, count_words
from bot.engine.history import History
from bot.engine.moves import DRAW, Move
from bot.engine.table import Table
from bot.notation.steps import listed, steps_of
from bot.play.display.plans import plan_marks, point_at
from bot.render.comparison import Comparison, Side
from bot.render.marks import Marks
from bot.render.panel import Panel
from bot.review.outcomes import outcomes_of
from bot.review.points import Point, PointKind, Review
from bot.review.words import MOST_STEPS_TOLD, after_move, commands_in, pile_of_bad_card, reason_of, when
from bot.text.messages import NOTHING, Message, all_of, capitalised, joined, lines, msg


def headline(point: Point, review: Review) -> Message:
    facts = {"when": when(point.as_played), "before": point.before, "after": point.after}
    match point.kind:
        case PointKind.MISTAKE:
            # Translators: {when} is "at move 12", "in moves 12 to 14" or "while drawing after move 12".
            text = msg("**Mistake** {when}: the chance fell from {before:.0%} to {after:.0%}.", **facts)
        case PointKind.LUCK:
            text = msg("**Bad luck** {when}: the chance fell from {before:.0%} to {after:.0%}.", **facts)
        case PointKind.ADVISED:
            text = msg("**On advice** {when}.", **facts)
        case PointKind.DETOUR:
            variant = point.table.variant
            spent, needed = count_words(variant, count_of(variant, point.played)), count_of(variant, point.better)
            text = msg(
                "**Detour** {when}: {spent}, where the coach needs {needed:,}.", spent=spent, needed=needed, **facts
            )
        case PointKind.LOSING:
            text = _losing_step(point)
    then = NOTHING if point.then is None else msg("The next card cut it to {chance:.0%}.", chance=point.then)
    losing = review.losing_step_in(point)
    return joined([text, then, _losing_step(losing) if losing else NOTHING])


def _losing_step(point: Point) -> Message:
    step = point.as_played
    if step.count_after == step.count_before:
        return msg("**The losing step** was a draw {after}.", after=after_move(step.count_before))
    played = commands_in(point.table, step)
    return msg("**The losing step** was move {move}, **{played}**.", move=step.count_after, played=played)


def what_was_played(point: Point) -> Message:
    return msg("You played: {steps}", steps=commands_in(point.table, point.as_played))


def told(point: Point, review: Review) -> tuple[Message, Panel]:
    """A point's page below its headline: the words, and the picture."""
    table, reason = point.table, reason_of(point)
    if point.kind is PointKind.MISTAKE:
        story = lines(what_was_played(point), reason, _better_plan(point, review))
        return story, Panel(msg("The better plan"), table.view(), plan_marks(table, point.better))
    if point.kind is PointKind.DETOUR:
        shorter = msg("Shorter: {steps}", steps=listed(table, point.better, MOST_STEPS_TOLD))
        start = Panel(msg("The shorter way"), table.view(), plan_marks(table, point.better, MOST_STEPS_TOLD))
        return lines(what_was_played(point), reason, shorter), start
    if point.kind is PointKind.LOSING and point.better:
        story = lines(joined([reason, _kept_the_win(point)]), _excuse(point))
        return story, Panel(msg("This kept the win"), table.view(), point_at(table, next(steps_of(point.better))).marks)
    reached = point.reached
    pile = pile_of_bad_card(point) if point.kind is PointKind.LUCK else None
    marks = Marks({} if pile is None else {pile: 1})
    caption = capitalised(after_move(point.as_played.count_before + count_of(table.variant, point.played)))
    return lines(what_was_played(point), reason), Panel(caption, reached.view(), marks)


def _better_plan(mistake: Point, review: Review) -> Message:
    table, plan, losing = mistake.table, mistake.better, review.losing_step_in(mistake)
    repeats = list(dict.fromkeys(when(each) for each in mistake.repeats if when(each) != when(mistake.as_played)))
    other_win = losing and losing.better and (losing.table != table or losing.better[: len(plan)] != plan)
    return lines(
        msg("Better: {steps}", steps=_plan_and_reason(table, plan)),
        msg("You passed up the same plan {when}.", when=all_of(repeats[:MOST_STEPS_TOLD])) if repeats else NOTHING,
        joined([reason_of(losing), _kept_the_win(losing)]) if losing and other_win else NOTHING,
    )


def _plan_and_reason(table: Table, plan: Sequence[Move]) -> Message:
    """A plan of draws needs only one of them. With limited passes, its reason could be about some other card."""
    if set(plan) != {DRAW}:
        return lines(listed(table, plan), why(table.view(), plan).words)
    return why(table.view(), plan).words if table.turnovers is None else listed(table, plan)


def _kept_the_win(losing: Point) -> Message:
    return msg("**{better}** kept the win.", better=point_at(losing.table, next(steps_of(losing.better))).label)


def comparison_of(point: Point) -> Comparison:
    captions = msg("Your way"), msg("The better plan")
    pairs = zip(captions, outcomes_of(point), strict=True)
    return Comparison(
        *(Side(caption, it.chance, it.foundations, it.tableau, it.face_down, it.only_here) for caption, it in pairs)
    )


def _excuse(losing: Point) -> Message:
    """Says nothing if the move was a mistake too small to be shown, or if the coach couldn't judge it."""
    if losing.gave_up or losing.before - losing.after >= MATTERS:
        return NOTHING
    return msg("From what you could see, no plan was clearly better.")


def _lost_by(history: History, played: int) -> Message:
    """A draw has no number in a one-deck game, so a game that was lost by a draw was lost by the next card move."""
    moves = history.moves()
    move = count_of(history.variant, moves[: played - 1]) + 1
    if move > count_of(history.variant, moves):
        return msg("It was lost by the end.")
    return msg("It was lost by move {move}.", move=move)


def finding(review: Review, history: History) -> Message:
    """What the solver proved about a game that was not won, if no point says it."""
    if not review.turning or any(each.kind is PointKind.LOSING and not each.taken_back for each in review.points):
        return NOTHING
    winnable, lost = review.turning
    moves, variant = history.moves(), history.variant
    lost_by = _lost_by(history, lost) if lost else NOTHING
    if lost == 0:
        return msg("This deal never had a win, however it was played.")
    if winnable is None:
        return joined([msg("I couldn't tell in time whether this deal had a win."), lost_by])
    if winnable == len(moves):
        return msg("You could still have won when the game ended.")
    had = msg("It still had a win {after}.", after=after_move(count_of(variant, moves[:winnable])))
    return joined(
        [had, lost_by, NOTHING if review.turning.is_exact else msg("I couldn't tell in time which step lost.")]
    )
