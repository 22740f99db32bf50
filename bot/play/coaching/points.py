"""The stops of a review: its moments and the proven losing step, each with its words and its table."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.coach.advice import advice_for
from bot.coach.first_pass import look_through
from bot.coach.review.findings import Review
from bot.coach.review.stretches import hides_nothing
from bot.coach.review.summary import Moment, moments_of
from bot.coach.review.weighing import known_at
from bot.engine.history import History
from bot.engine.moves import Area, Move
from bot.engine.table import Table
from bot.play.pointing import listed, plan_marks, point_at, steps_of
from bot.render.chart import Kind
from bot.render.comparison import Panel
from bot.render.marks import Marks
from bot.text.messages import NOTHING, Message, joined, lines, msg

_MOST_STEPS_TOLD = 5


class Point(NamedTuple):
    position: int  # how many moves came before it
    kind: Kind
    headline: Message
    story: Message
    panel: Panel


class Tour(NamedTuple):
    points: list[Point]
    finding: Message  # what the solver proved


def tour_of(history: History, review: Review) -> Tour:
    """It replays the game, so it runs in a worker."""
    moves, dealt = history.moves(), history.table_after(0)
    moments = moments_of(review.weighings)
    points = [_point_for(each, dealt.play_all(moves[: each.position]), moves) for each in moments]
    if history.table.won:
        return Tour(points, msg("It was a win, so there is no losing step to find."))
    position, lost = review.turning
    if lost == 0:
        return Tour(points, msg("This deal never had a win, however it was played."))
    if position is None or not review.line:
        return Tour(points, joined([msg("I couldn't tell in time whether this deal had a win."), _lost_by(lost)]))
    proven = _proven_point(review, position, dealt.play_all(moves[:position]), moves)
    for place, moment in enumerate(moments):
        if moment.position == position:
            points[place] = points[place]._replace(story=lines(points[place].story, _peeking(proven.story)))
            return Tour(points, proven.story)
    points.append(proven._replace(story=lines(_excuse(proven.kind), _peeking(proven.story))))
    return Tour(sorted(points, key=lambda point: point.position), proven.story)


def _point_for(moment: Moment, table: Table, moves: Sequence[Move]) -> Point:
    position, count, before, after, better = moment
    played = moves[position : position + count]
    facts = {"move": position + 1, "before": before, "after": after}
    if not better:
        turned = table.play_all(played)
        story = msg(
            "**{played}** turned up {card}. From what you could see, no plan was clearly better.",
            played=point_at(table, played).label,
            card=turned.reserve[-1],
        )
        panel = Panel(msg("The card that turned up"), turned.view(), Marks({Area.RESERVE: 1}))
        headline = msg("**Bad luck** at move {move}: the chance fell from {before:.0%} to {after:.0%}.", **facts)
        return Point(position, Kind.BAD_LUCK, headline, story, panel)

    headline = msg("**Mistake** at move {move}: the chance fell from {before:.0%} to {after:.0%}.", **facts)
    if count > 1:
        headline = msg(
            "**Mistake** in moves {move} to {last}: the chance fell from {before:.0%} to {after:.0%}.",
            last=position + count,
            **facts,
        )
    advice = advice_for(known_at(table), better)
    looked = table if table.stock_seen else table.play_all(look_through(table.view()))
    plan = listed(looked, advice.line, _MOST_STEPS_TOLD)
    story = lines(
        msg("You played: {steps}", steps=listed(table, played, _MOST_STEPS_TOLD, numbered=False)),
        msg("Better: {steps}", steps=plan)
        if table.stock_seen
        else msg("Better: look through the stock, and then {steps}", steps=plan),
        advice.reason,
    )
    caption = msg("The better plan") if table.stock_seen else msg("The better plan, with the stock seen")
    return Point(
        position, Kind.MISTAKE, headline, story, Panel(caption, looked.view(), plan_marks(looked, advice.line))
    )


def _proven_point(review: Review, position: int, table: Table, moves: Sequence[Move]) -> Point:
    better, move = point_at(table, next(steps_of(review.line))), position + 1
    kind, headline = Kind.PROOF, msg("**The last proven win** is before move {move}.", move=move)
    if position == len(moves):
        headline = msg("**The end** came too soon.")
        finding = msg("You could still have won when the game ended, starting with **{step}**.", step=better.label)
    elif not review.turning.is_exact:
        had = msg("It had a win before move {move}, with **{step}**.", move=move, step=better.label)
        finding = joined([had, _lost_by(review.turning.first_lost), msg("I couldn't tell in time which step lost.")])
    else:
        played = point_at(table, [moves[position]]).label
        finding = joined(
            [
                msg("Move {move}, **{played}**, lost the game.", move=move, played=played),
                msg("**{better}** kept the win.", better=better.label),
            ]
        )
        if hides_nothing(table) or any(each.mistake and each.start <= position < each.end for each in review.weighings):
            kind, headline = Kind.MISTAKE, msg("**Mistake** at move {move}: the losing step.", move=move)
        else:
            kind, headline = Kind.BAD_LUCK, msg("**Bad luck** at move {move}: the losing step.", move=move)
    return Point(position, kind, headline, finding, Panel(msg("This kept the win"), table.view(), better.marks))


def _excuse(kind: Kind) -> Message:
    return msg("From what you could see, no plan was clearly better.") if kind is Kind.BAD_LUCK else NOTHING


def _peeking(finding: Message) -> Message:
    return joined([msg("With the face-down cards known:"), finding])


def _lost_by(move: int | None) -> Message:
    return msg("It was lost by move {move}.", move=move) if move else NOTHING
