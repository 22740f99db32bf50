"""/review: a chart of the game's chances, and a page for each decision that mattered."""

from dataclasses import replace
from functools import partial

from bot.coach.decision import BEYOND_DOUBT
from bot.engine.count import count_of
from bot.engine.history import write_line
from bot.engine.position import StartingPosition
from bot.features.coaching.helping import TRY_FROM_HERE, game_to_look_back_on, notes_of
from bot.features.review.points import comparison_of, finding, headline, told, what_was_played
from bot.features.review.retry import RETRY, Asked, page_command
from bot.features.review.reviewing import game_to_review, may_peek, review_of
from bot.notation.commands import Command
from bot.play.context import Answered, Context
from bot.play.display.for_programs import review_json
from bot.play.display.phrases import PLAY_AGAIN, dotted
from bot.play.display.table import show
from bot.play.features import audience_of, mode_of, title
from bot.play.screens import Action, Figure, Role, Screen, Tone, refused
from bot.play.tables.starting import add
from bot.render import chart
from bot.render.words import alt_text, text_table
from bot.review.points import PointKind, Review
from bot.review.words import reason_of
from bot.store.records import Focus, Game
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural, verbatim

_CHANCES_TOLD = 12
_GOOD = 90  # a lower accuracy wants explaining
_STILL_SECRET = msg("The losing step stays secret until this daily's day closes.")
_TAKEN_BACK = msg("In moves that you took back after help:")
_FLAGS = {
    PointKind.MISTAKE: chart.FlagKind.MISTAKE,
    PointKind.LUCK: chart.FlagKind.BAD_LUCK,
    PointKind.LOSING: chart.FlagKind.PROOF,
    PointKind.ADVISED: chart.FlagKind.ADVICE,
    PointKind.DETOUR: chart.FlagKind.DETOUR,
}


async def review(context: Context, command: Command) -> Screen:
    game, note = await game_to_review(context, command)
    found = await review_of(context, game)
    if not (page := _page_number(game, found, command.number("point") or 0)):
        screen = _overview(context, game, found, note)
    elif found.points[page - 1].kind is PointKind.MISTAKE:
        screen = await _question(context, game, found, page)
    else:
        screen = await _page(context, game, found, page)
    return replace(screen, details={**screen.details, "review": review_json(found, context.locale)})


async def show_me(context: Context, command: Command) -> Screen:
    game = await game_to_look_back_on(context, command)
    found = await review_of(context, game)
    return await _page(context, game, found, _page_number(game, found, command.number("point") or 1))


def _page_number(game: Game, found: Review, point: int) -> int:
    """The page that tells the point with this number. Page 0 is the chart."""
    if point <= len(found.pages):
        return point
    if point <= len(found.points):  # a losing step that is told on its mistake's page
        losing = found.points[point - 1]
        return next(page for page, each in enumerate(found.pages, 1) if found.losing_step_in(each) == losing)
    text = plural(
        "That review has {count} point, so there is no point {point}.",
        "That review has {count} points, so there is no point {point}.",
        len(found.pages),
        point=point,
    )
    raise Answered(refused(text, Action(msg_as("button", "Review"), page_command(game.number, 0))))


def _heading(game: Game, found: Review, page: int) -> Message:
    heading = msg("**Review of game {number}** ({game})", number=game.number, game=title(game.result))
    if not mode_of(game).on_record:  # Its number is in nobody's history.
        heading = msg("**Review** ({game})", game=title(game.result))
    if not page:
        return heading
    place = msg("point {point} of {points}", point=page, points=len(found.pages))
    return lines(dotted(heading, place), _TAKEN_BACK if found.points[page - 1].taken_back else NOTHING)


def _overview(context: Context, game: Game, found: Review, note: Message) -> Screen:
    listing = [joined([f"{number}.", headline(point, found)]) for number, point in enumerate(found.pages, 1)]
    if undone := sum(point.taken_back for point in found.pages):  # they come first
        standing = [msg("In the moves that stand:"), *listing[undone:]] if listing[undone:] else []
        listing = [_TAKEN_BACK, *listing[:undone], *standing]
    text = lines(
        note,
        _heading(game, found, 0),
        _accuracy(game, found),
        *(listing or [msg("No decision stood out: I found no mistake and no bad luck.")]),
        finding(found, game.history),
        NOTHING if game.result.won or may_peek(context, game) else _STILL_SECRET,
        msg("You are judged on what you could see. Only the search for a win looks at face-down cards.")
        if found.turning
        else NOTHING,
    )
    drawing, in_words = _chart(found)
    figure = Figure(drawing, in_words, lines(text, in_words)) if found.chances else None
    return _screen(context, game, text, figure, _actions(game, found, 0), page_command(game.number, 0))


def _chart(found: Review) -> tuple[chart.Chart, Message]:
    """Of the chance to win or, if that was never in doubt and detours are all there is to show, of what they cost."""
    kinds = {point.kind for point in found.points} - {PointKind.ADVISED}
    of_count = kinds == {PointKind.DETOUR} and all(chance >= BEYOND_DOUBT for _, chance in found.chances)
    curve = found.detour_curve if of_count else found.chances
    shares = ", ".join(
        f"{share:.0%}" for _, share in [*curve[: -1 : -(-len(curve) // _CHANCES_TOLD) or 1], *curve[-1:]]
    )
    if of_count:
        name = msg("What detours cost you")
        in_words = msg("The win was never in doubt. Your score as detours wore it down: {scores}.", scores=shares)
    else:
        name = msg("Your chance to win")
        in_words = msg("Your chance to win, from the deal to the end: {chances}.", chances=shares)
    accuracy = NOTHING if found.accuracy is None else msg("accuracy {accuracy}%", accuracy=found.accuracy)
    flags = [chart.Flag(point.move - 1, _FLAGS[point.kind]) for point in found.pages]
    return chart.Chart(name, accuracy, curve, flags, () if of_count else found.taken_back, found.last_count), in_words


def _accuracy(game: Game, found: Review) -> Message:
    if found.accuracy is not None:
        score = msg("**Accuracy: {accuracy}%**", accuracy=found.accuracy)
        if found.accuracy < _GOOD and not any(
            each.kind in (PointKind.MISTAKE, PointKind.DETOUR) for each in found.points
        ):
            score = lines(score, msg("Small slips added up, though no one move was clearly wrong."))
    elif found.taken_back or (game.helped and game.peeked):
        score = msg("With both help and moves taken back, this game earns no accuracy.")
    else:
        score = msg("There were too few decisions of your own for an accuracy figure.")
    moves = game.history.moves()
    advised = sum(count_of(game.variant, moves[span.start : span.stop]) for span in found.advised)
    aside = plural("{count:,} move was made on advice.", "{count:,} moves were made on advice.", advised)
    return lines(score, aside if len(found.advised) > 1 and advised else NOTHING)


async def _question(context: Context, past: Game, found: Review, page: int) -> Screen:
    point, sealed_until = found.points[page - 1], past.sealed_until if past.sealed(context.now) else None
    memo = (await notes_of(context, past)).memo_after(point.move - 1)  # so that the coach there agrees with the review
    game = await add(
        context, replace(RETRY.new_game(context, StartingPosition(point.table), sealed_until), advice=memo)
    )
    better, played = write_line(point.better), write_line(point.played)
    asked = Asked(past.number, page, len(found.pages), point.before, point.after, better, played)
    await RETRY.ask(context, game, asked)
    steps = await context.compute(partial(what_was_played, point))
    return await show(context, game, lines(_heading(past, found, page), headline(point, found), steps))


async def _page(context: Context, game: Game, found: Review, page: int) -> Screen:
    point, shows_stock = found.points[page - 1], context.preferences.shows_stock
    story, panel = await context.compute(partial(told, point, found))
    text = lines(_heading(game, found, page), headline(point, found), story)
    description = verbatim(alt_text(panel.view, context.locale, shows_stock=shows_stock))
    figure = Figure(panel, description, lines(text, text_table(panel.view, shows_stock)))
    if point.kind is PointKind.MISTAKE and not point.why:
        figure = figure._replace(content=comparison_of(point), description=reason_of(point))
    return _screen(context, game, text, figure, _actions(game, found, page), f"showme {game.number} {page}")


def _screen(
    context: Context, game: Game, text: Message, figure: Figure | None, actions: list[Action], reopen: str
) -> Screen:
    audience = audience_of(context, game)
    return Screen(text, audience, actions=actions, figure=figure, focus=Focus(game.number, reopen), reopen=reopen)


def _actions(game: Game, found: Review, page: int) -> list[Action]:
    """On the chart, the buttons that need a position take the last one that had a win."""
    winnable, point = found.turning and found.turning.last_winnable, found.points[page - 1] if page else None
    position = point.move - 1 if point else winnable if found.win else None
    actions = [Action(PLAY_AGAIN, f"again {game.number}", replaces=False)]
    if position is not None and not (point and point.fork is not None and position > point.fork):
        # Show the win must start with the move that this page says kept the win.
        losing = point and (point if point.kind is PointKind.LOSING else found.losing_step_in(point))
        if losing or (winnable is not None and position <= winnable):
            move = losing.move if losing and not losing.taken_back else position + 1
            actions.insert(0, Action(msg("Show the win"), f"showwin {game.number} {move}", replaces=False))
        label = TRY_FROM_HERE if page else msg("Try from the last win")
        actions.insert(0, Action(label, f"explore {game.number} {position + 1}", replaces=False))
    if not found.points:
        return actions
    turners = [
        Action(msg_as("page", "Previous"), page_command(game.number, max(0, page - 1)), enabled=page > 0),
        Action(
            msg_as("page", "Next"), page_command(game.number, page + 1), Tone.PRIMARY, enabled=page < len(found.pages)
        ),
    ]
    if page > 1:
        turners.append(Action(msg("Chart"), page_command(game.number, 0)))
    return [*(replace(turner, role=Role.PAGE) for turner in turners), *actions]
