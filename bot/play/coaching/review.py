"""/review: a chart of the game's chances, and a page for each decision that mattered."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.coach.review.analysis import Reviewed, Turning, WeighedPart, review_game, weigh_part
from bot.coach.review.findings import Review, read_proof, read_review, write_review
from bot.coach.review.summary import accuracy_of, chances_of
from bot.notation.commands import Command
from bot.play.coaching.helping import TRY_FROM_HERE, game_to_look_back_on
from bot.play.coaching.points import Point, Tour, tour_of
from bot.play.context import Context
from bot.play.phrases import PLAY_AGAIN, dotted, title
from bot.play.replies import Attachment, Choice, Reply, Row, Tone, refused, theme_of
from bot.render.chart import Chart, Flag, chart_png
from bot.render.comparison import comparison_png
from bot.render.words import alt_text, text_table
from bot.store.games import LoadedGame
from bot.store.records import Game
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural, verbatim

PARTS = 3
_CHANCES_TOLD = 12


async def review(context: Context, command: Command) -> Reply:
    loaded, page = await game_to_look_back_on(context, command), command.number("point") or 0
    game = loaded.game
    found = await _review_of(context, loaded)
    tour = await context.compute(partial(tour_of, game.history, found))
    if page > len(tour.points):
        text = plural(
            "That review has {count} point, so there is no point {point}.",
            "That review has {count} points, so there is no point {point}.",
            len(tour.points),
            point=page,
        )
        return refused(text, Choice(msg_as("button", "Review"), f"review {game.number}"))
    heading = msg("**Review of game {number}** ({game})", number=game.number, game=title(game.result))
    if page:
        heading = dotted(heading, msg("point {point} of {points}", point=page, points=len(tour.points)))
        text, picture = await _page(context, loaded, heading, tour.points[page - 1])
    else:
        text, picture = await _overview(context, loaded, heading, found, tour)
    return Reply(
        text,
        context.audience(loaded),
        controls=_controls(game, found, tour.points, page),
        attachment=picture,
        reopen=_turn_to(game, page),
    )


async def _review_of(context: Context, loaded: LoadedGame) -> Review:
    """A game is reviewed once, so its pages and its accuracy never change."""
    game, audience = loaded.game, context.audience(loaded)
    history, saved = game.history, await context.store.games.review(game)
    if found := read_review(saved):
        return found
    parts: list[WeighedPart] = []
    for part in range(PARTS):
        progress = msg("Weighing your decisions… {done:.0%}", done=part / (PARTS + 1))
        parts.append(await context.work(partial(weigh_part, history, part, PARTS), audience, progress))
    proof = Reviewed(Turning(history.move_count, None), history.table, ())
    if not history.table.won:
        job = partial(review_game, history, read_proof(saved, history), sum(part.seconds for part in parts))
        progress = msg("Looking for the losing step… {done:.0%}", done=PARTS / (PARTS + 1))
        proof = await context.work(job, audience, progress)
    found = Review(sorted(each for part in parts for each in part.weighings), proof.turning, proof.line)
    await context.store.games.save_review(game, write_review(found), accuracy_of(found.weighings))
    return found


async def _overview(
    context: Context, loaded: LoadedGame, heading: Message, found: Review, tour: Tour
) -> tuple[Message, Attachment | None]:
    accuracy, chances = accuracy_of(found.weighings), chances_of(found.weighings)
    score = msg("There were too few decisions for an accuracy figure.")
    if accuracy is not None:
        score = msg("**Accuracy: {accuracy}%**", accuracy=accuracy)
    listing = [joined([f"{number}.", point.headline]) for number, point in enumerate(tour.points, 1)]
    text = lines(
        heading,
        score,
        *(listing or [msg("No decision stood out: I found no mistake and no bad luck.")]),
        tour.finding,
        NOTHING
        if loaded.game.history.table.won
        else msg("That last finding sees the face-down cards. Chances and mistakes are judged without them."),
    )
    in_words = _chances_in_words(found)
    if not context.wants_pictures(loaded.preferences):
        return lines(text, in_words), None
    chart = Chart(
        msg("Your chance to win"),
        NOTHING if accuracy is None else msg("accuracy {accuracy}%", accuracy=accuracy),
        chances,
        [Flag(point.position, point.kind) for point in tour.points],
    )
    picture = await asyncio.to_thread(chart_png, chart, theme_of(loaded.preferences), context.request.locale)
    return text, Attachment("review.png", picture, in_words, in_words=lines(text, in_words))


def _chances_in_words(found: Review) -> Message:
    every = -(-len(found.weighings) // _CHANCES_TOLD)
    chances = [each.opening for each in found.weighings[::every]] + [found.weighings[-1].kept]
    return msg(
        "Your chance to win, from the deal to the end: {chances}.", chances=", ".join(f"{each:.0%}" for each in chances)
    )


async def _page(
    context: Context, loaded: LoadedGame, heading: Message, point: Point
) -> tuple[Message, Attachment | None]:
    text, theme, locale = (
        lines(heading, point.headline, point.story),
        theme_of(loaded.preferences),
        context.request.locale,
    )
    in_words = lines(text, text_table(point.panel.view, theme.shows_stock))
    if not context.wants_pictures(loaded.preferences):
        return in_words, None
    picture = await asyncio.to_thread(comparison_png, [point.panel], theme, locale)
    description = verbatim(alt_text(point.panel.view, locale, shows_stock=theme.shows_stock))
    return text, Attachment("review.png", picture, description, in_words=in_words)


def _controls(game: Game, found: Review, points: Sequence[Point], page: int) -> list[Row]:
    """On the chart, the buttons that need a position take the last one that had a win."""
    winnable = found.turning.last_winnable
    position = points[page - 1].position if page else winnable if found.line else None
    actions = [Choice(PLAY_AGAIN, f"again {game.number}", replaces=False)]
    if position is not None:
        where, has_win = f"{game.number} {position + 1}", winnable is not None and position <= winnable
        actions[:0] = [
            Choice(TRY_FROM_HERE if page else msg("Try from the last win"), f"explore {where}", replaces=False),
            Choice(msg("Show the win"), f"showwin {where}", enabled=has_win, replaces=False),
        ]
    if not points:
        return [actions]
    turners = [
        Choice(msg_as("page", "Previous"), _turn_to(game, max(0, page - 1)), enabled=page > 0),
        Choice(msg_as("page", "Next"), _turn_to(game, page + 1), Tone.PRIMARY, enabled=page < len(points)),
    ]
    if page > 1:
        turners.append(Choice(msg("Chart"), _turn_to(game, 0)))
    return [turners, actions]


def _turn_to(game: Game, page: int) -> str:
    return f"review {game.number} {page}" if page else f"review {game.number}"
