"""/review: a chart of the game's chances, and a page for each decision that mattered."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.coach.review.analysis import Reviewed, Turning, WeighedPart, review_game, weigh_part
from bot.coach.review.findings import Review, read_proof, read_review, write_review
from bot.coach.review.summary import accuracy_of, chances_of
from bot.notation.commands import Command
from bot.play.coaching.helping import TRY_FROM_HERE, game_to_look_back_on
from bot.play.coaching.points import Point, Tour, tour_of
from bot.play.context import Context
from bot.play.modes import audience_of, title
from bot.play.phrases import PLAY_AGAIN, dotted
from bot.play.screens import Action, Figure, Role, Screen, Tone, refused
from bot.render.chart import Chart, Flag
from bot.render.words import alt_text, text_table
from bot.store.records import Focus, Game
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural, verbatim

PARTS = 3
_CHANCES_TOLD = 12


async def review(context: Context, command: Command) -> Screen:
    game, page = await game_to_look_back_on(context, command), command.number("point") or 0
    found = await _review_of(context, game)
    tour = await context.compute(partial(tour_of, game.history, found))
    if page > len(tour.points):
        text = plural(
            "That review has {count} point, so there is no point {point}.",
            "That review has {count} points, so there is no point {point}.",
            len(tour.points),
            point=page,
        )
        return refused(text, Action(msg_as("button", "Review"), f"review {game.number}"))
    heading = msg("**Review of game {number}** ({game})", number=game.number, game=title(game.result))
    if page:
        heading = dotted(heading, msg("point {point} of {points}", point=page, points=len(tour.points)))
        text, figure = _page(context, heading, tour.points[page - 1])
    else:
        text, figure = _overview(game, heading, found, tour)
    return Screen(
        text,
        audience_of(context, game),
        actions=_actions(game, found, tour.points, page),
        figure=figure,
        focus=Focus(game.number, _turn_to(game, page)),
        reopen=_turn_to(game, page),
    )


async def _review_of(context: Context, game: Game) -> Review:
    """A game is reviewed once, so its pages and its accuracy never change."""
    audience = audience_of(context, game)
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


def _overview(game: Game, heading: Message, found: Review, tour: Tour) -> tuple[Message, Figure]:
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
        if game.history.table.won
        else msg("That last finding sees the face-down cards. Chances and mistakes are judged without them."),
    )
    in_words = _chances_in_words(found)
    chart = Chart(
        msg("Your chance to win"),
        NOTHING if accuracy is None else msg("accuracy {accuracy}%", accuracy=accuracy),
        chances,
        [Flag(point.position, point.kind) for point in tour.points],
    )
    return text, Figure(chart, in_words, lines(text, in_words))


def _chances_in_words(found: Review) -> Message:
    every = -(-len(found.weighings) // _CHANCES_TOLD)
    chances = [each.opening for each in found.weighings[::every]] + [found.weighings[-1].kept]
    return msg(
        "Your chance to win, from the deal to the end: {chances}.", chances=", ".join(f"{each:.0%}" for each in chances)
    )


def _page(context: Context, heading: Message, point: Point) -> tuple[Message, Figure]:
    text, view, shows_stock = (
        lines(heading, point.headline, point.story),
        point.panel.view,
        context.preferences.shows_stock,
    )
    description = verbatim(alt_text(view, context.locale, shows_stock=shows_stock))
    return text, Figure(point.panel, description, lines(text, text_table(view, shows_stock)))


def _actions(game: Game, found: Review, points: Sequence[Point], page: int) -> list[Action]:
    """On the chart, the buttons that need a position take the last one that had a win."""
    winnable = found.turning.last_winnable
    position = points[page - 1].position if page else winnable if found.line else None
    actions = [Action(PLAY_AGAIN, f"again {game.number}", replaces=False)]
    if position is not None:
        where, has_win = f"{game.number} {position + 1}", winnable is not None and position <= winnable
        actions[:0] = [
            Action(TRY_FROM_HERE if page else msg("Try from the last win"), f"explore {where}", replaces=False),
            Action(msg("Show the win"), f"showwin {where}", enabled=has_win, replaces=False),
        ]
    if not points:
        return actions
    turners = [
        Action(msg_as("page", "Previous"), _turn_to(game, max(0, page - 1)), enabled=page > 0),
        Action(msg_as("page", "Next"), _turn_to(game, page + 1), Tone.PRIMARY, enabled=page < len(points)),
    ]
    if page > 1:
        turners.append(Action(msg("Chart"), _turn_to(game, 0)))
    return [*(replace(turner, role=Role.PAGE) for turner in turners), *actions]


def _turn_to(game: Game, page: int) -> str:
    return f"review {game.number} {page}" if page else f"review {game.number}"
