"""What a running table offers besides its moves."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.shortcuts import home_moves
from bot.engine.view import View
from bot.notation.describe import LAST_PASS, warning_of_last_pass
from bot.play.context import Context
from bot.play.display.offers import Offer, Worth
from bot.play.display.phrases import CHOOSE_GAME, LOOK_THROUGH, NEW_GAME, RULES, STATS
from bot.play.features import all_features, mode_of
from bot.play.screens import Action, Role, Tone
from bot.render.seen_stock import seen_beyond_panel
from bot.search.finish import can_finish
from bot.store.records import Game
from bot.text.messages import NOTHING, Message, joined, msg, msg_as

COACH = Action(msg_as("button", "Coach"), "coach", Tone.GOOD)
_REVIEW = Action(msg("Review (ends the game)"), "review")
_RESTART, _RESIGN = Action(msg_as("button", "Restart"), "restart"), Action(msg_as("button", "Resign"), "resign")


def running_actions(
    context: Context, game: Game, view: View, offers: Sequence[Offer], featured: Sequence[Action], *, stuck: bool
) -> list[Action]:
    """`featured` actions, such as a hint, come before every move. What the game's mode forbids is left out."""

    def allowed(action: Action) -> bool:
        return not mode_of(game).objection(game, action.command.partition(" ")[0], context.now)

    if stuck:
        ways_out = [*[*filter(allowed, (_RESTART, _RESIGN))][:1], Action(NEW_GAME, f"new {game.variant.id}")]
        ways_out[:0] = filter(allowed, [_REVIEW] if game.history.lines and mode_of(game).on_record else [])
    else:
        taken = {action.command for action in featured}
        ways_out = [action for action in _stock(view, context.preferences.shows_stock) if action.command not in taken]
        if view.turnovers is not None and view.seen_stock is None and not any(offer.useful for offer in offers):
            # Without Look through the stock, the row of moves would vanish, and Draw would move from under the thumb.
            label = warning_of_last_pass(msg("Draw until a card can be played"), view, 1)
            ways_out.insert(0, Action(label, "next", role=Role.STOCK))
    tools = _tools(game, view, offers, stuck=stuck, advised=any(action.tone is Tone.GOOD for action in featured))
    if COACH in featured:  # it lights up where it is, and gets no second button
        featured, tools = (
            [action for action in featured if action != COACH],
            [*tools[:-1], replace(COACH, role=Role.TOOL)],
        )
    return [
        *(replace(action, role=Role.ADVICE) for action in featured if allowed(action)),
        *ways_out,
        *(tool if allowed(tool) else replace(tool, enabled=False) for tool in tools),
        *filter(allowed, _more(game)),
        *(replace(button, role=Role.ELSEWHERE, replaces=False) for button in context.touch_buttons()),
    ]


def _stock(view: View, shows_stock: bool) -> list[Action]:
    actions = []
    if view.seen_stock is None and view.stock_count and view.turnovers is None:  # looking is free
        actions.append(Action(LOOK_THROUGH, f"draw x{view.draws_in_pass}", role=Role.STOCK))
    if shows_stock and seen_beyond_panel(view):
        actions.append(Action(msg("Whole stock"), "stock", role=Role.STOCK, replaces=False))
    return actions


def _tools(game: Game, view: View, offers: Sequence[Offer], *, stuck: bool, advised: bool) -> list[Action]:
    def tool(label: Message, command: str, tone: Tone, enabled: bool = True) -> Action:
        return Action(label, command, tone, Role.TOOL, enabled)

    # Taking a card from the waste shifts the threes, so the card now on top may not come up again.
    comes_round = view.turnovers != 0 and (not view.stock_count or not view.waste_count % view.variant.draw)
    playable = any(offer.worth is Worth.STOCK or (offer.worth is Worth.WASTE and comes_round) for offer in offers)
    usual = Tone.PLAIN if advised or stuck else Tone.PRIMARY
    # While there are cards to dig out, a card sent home may be the one that was needed below.
    auto_is_risky = view.reserve_count or view.face_down_count
    auto = tool(msg_as("button", "Auto"), "auto", Tone.PLAIN if auto_is_risky else usual, any(home_moves(view)))
    # Only a button that says so starts the last pass.
    starts_last_pass = view.turnovers == 1 and view.can_draw and not view.stock_count
    draw = joined([msg_as("button", "Draw"), LAST_PASS if starts_last_pass else NOTHING])
    next_helps = view.can_draw and not starts_last_pass and (playable or view.seen_stock is None)
    back = Tone.GOOD if stuck and not advised else Tone.PLAIN
    return [
        tool(draw, "draw", usual, view.can_draw),
        # Translators: draws until a card can be played.
        tool(msg_as("button", "Next"), "next", usual, next_helps),
        tool(msg_as("button", "Finish"), "finish", Tone.GOOD) if can_finish(view) else auto,
        tool(msg_as("button", "Undo"), "undo", back, bool(game.history.lines)),
        tool(COACH.label, COACH.command, Tone.PLAIN),
    ]


def _more(game: Game) -> list[Action]:
    entries = [
        *([(msg_as("button", "Redo"), "redo")] if game.history.undone else []),
        *((entry.label, entry.command) for feature in all_features() for entry in feature.table_menu),
        (RULES, f"rules {game.variant.id}"),
        (STATS, "stats"),
        (msg_as("button", "Settings"), "settings"),
        (msg("Switch game"), "games"),
        (CHOOSE_GAME.label, CHOOSE_GAME.command),
        (msg("Restart this deal"), "restart"),
        (_RESIGN.label, _RESIGN.command),
    ]
    return [Action(label, command, role=Role.MORE) for label, command in entries]
