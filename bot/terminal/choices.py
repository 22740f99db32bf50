"""A reply's buttons, for someone who can only type."""

from bot.play.replies import Choice, Menu, Reply, Tone

_ON_EVERY_TABLE = ("draw", "next", "auto", "undo", "coach", "table")


def choices_to_list(reply: Reply) -> list[Choice]:
    """Those that this reply brings. A table's own moves are listed apart, and a question has `yes` and `no`."""
    usual = {*_ON_EVERY_TABLE, *(move.command for move in reply.board.moves)} if reply.board and reply.anchor else ()
    return [
        choice
        for row in reply.controls
        if not isinstance(row, Menu)
        for choice in row
        if choice.enabled and not choice.for_anyone and not (reply.asks and choice.command.split()[0] in ("yes", "no"))
        if choice.tone is Tone.GOOD or choice.command not in usual
    ]


def choice_for_enter(reply: Reply) -> Choice | None:
    """An empty line turns the page of a lesson. It never changes a game."""
    if not reply.takes_moves:
        return None
    return next((choice for choice in choices_to_list(reply) if choice.tone is Tone.GOOD), None)
