"""A screen's actions, for someone who can only type."""

from bot.play.screens import Action, Role, Screen, Tone

_ON_EVERY_TABLE = (Role.TOOL, Role.MORE, Role.TYPED)


def actions_to_list(screen: Screen) -> list[Action]:
    """Those that this screen brings. A table's own moves are listed apart, and a question has `yes` and `no`."""
    return [
        action
        for action in screen.actions
        if isinstance(action, Action) and action.enabled and not action.for_anyone
        if action.tone is Tone.GOOD or action.role not in (*_ON_EVERY_TABLE, Role.ANSWER)
    ]


def action_for_enter(screen: Screen | None) -> Action | None:
    """An empty line plays the step of a lesson. It never changes a game."""
    return next((action for action in actions_to_list(screen) if action.role is Role.STEP), None) if screen else None
