"""`finish`: a win by foundation moves and draws alone, found from cards that the player has seen."""

from bot.engine.errors import IllegalMove
from bot.engine.moves import Move
from bot.engine.view import View
from bot.search.habits import HOME_KINDS, Habit, plain_player
from bot.search.lines import line_of
from bot.search.native import affordable
from bot.search.position import seen_position
from bot.text.messages import msg, plural

# The order of stock cards matters, and so does which copy of a card goes first, so this is a search. Every table that
# is shown gets the glance, and the full look is taken when a player asks. Both count positions.
GLANCE = max(500, affordable(2_000))
FULL_LOOK = max(20_000, affordable(400_000))

_SENDS_HOME = Habit(HOME_KINDS, second_thoughts=FULL_LOOK)


def finish_moves(view: View, positions: int = FULL_LOOK) -> list[Move]:
    """The moves that play the game out. Raises IllegalMove if there are none."""
    if view.reserve_count:
        raise IllegalMove(
            msg("`/finish` needs the reserve gone, and it still holds {number}.", number=view.reserve_count)
        )
    if view.face_down_count:
        raise IllegalMove(
            plural(
                "`/finish` needs every tableau card face up, and {count} is still face down.",
                "`/finish` needs every tableau card face up, and {count} are still face down.",
                view.face_down_count,
            )
        )
    if view.seen_stock is None:
        raise IllegalMove(
            msg("`/finish` needs the whole stock seen: draw its last {number} first.", number=view.stock_count)
        )
    player = plain_player(position := seen_position(view), _SENDS_HOME, positions)
    if player.wins():
        return list(line_of(position, player.line()))
    if not player.tried_everything():
        raise IllegalMove(msg("I found no way to win by draws and moves home alone. Play on a little."))
    raise IllegalMove(msg("Draws and moves home alone don't win from here. Some cards must move on the tableau first."))


def may_finish(view: View) -> bool:
    """Whether there is anything to search for."""
    return not view.reserve_count and not view.face_down_count and view.seen_stock is not None


def can_finish(view: View, *, full_look: bool = False) -> bool:
    if not may_finish(view) or view.won:
        return False
    return plain_player(seen_position(view), _SENDS_HOME, FULL_LOOK if full_look else GLANCE).wins()
