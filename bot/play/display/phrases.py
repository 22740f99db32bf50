"""Words and buttons that several replies share."""

from bot.engine.count import count_words
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS, Variant
from bot.play.screens import Action, Role, Tone
from bot.store.records import Result, Status
from bot.text.messages import Message, joined, msg, msg_as, plural, verbatim

SHOW_TABLE = Action(msg("Show my table"), "table")
FIRST_GAMES = tuple(
    Action(
        msg("Deal {game}", game=variant.short_name or variant.name),
        f"new {variant.id}",
        Tone.PRIMARY if variant is DEFAULT_VARIANT else Tone.PLAIN,
    )
    for variant in VARIANTS.values()
    if variant.featured
)
BACK_TO_GAME = Action(msg("Back to my game"), "mygame")
LOOK_THROUGH = msg("Look through the stock")
NEW_GAME = msg("New game")
CHOOSE_GAME = Action(NEW_GAME, "variants")
PLAY_AGAIN = msg("Play again")
# Translators: opens the game as a web page, where cards are tapped and dragged.
TOUCH_TABLE = msg("Touch table")
STATS = msg_as("button", "Stats")
RULES = msg_as("button", "Rules")
# Translators: stands in for the name of someone who has deleted their data or left the leaderboards.
NAMELESS = msg("a former player")
REPLAY = msg_as("button", "Replay")
STATUS_WORDS = {
    Status.PLAYING: msg_as("a game's status", "playing"),
    Status.WON: msg_as("a game's status", "won"),
    Status.RESIGNED: msg_as("a game's status", "resigned"),
    Status.RESTARTED: msg_as("a game's status", "restarted"),
    Status.ABANDONED: msg_as("a game's status", "abandoned"),
    Status.STOPPED: msg_as("a game's status", "cut short"),
    Status.DAMAGED: msg_as("a game's status", "damaged"),
}


def bold(text: Message) -> Message:
    return joined(["**", text, "**"], "")


def dotted(*parts: str) -> Message:
    return joined(parts, " · ")


def deal_button(variant: Variant, tone: Tone = Tone.PLAIN) -> Action:
    return Action(msg("Deal {game}", game=variant.name), f"new {variant.id}", tone)


def clock(total_seconds: int) -> str:
    minutes, seconds = divmod(total_seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def time_taken(result: Result) -> Message:
    # Translators: stands in for a time such as 4:05, where a game was pasted in rather than played.
    return msg("untimed") if result.seconds is None else verbatim(clock(result.seconds))


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%.

    >>> [percent(share) for share in (0, 1 / 500, 2 / 3, 199 / 200, 1)]
    ['0%', '<1%', '67%', '99%', '100%']
    """
    return "<1%" if 0 < share <= 0.005 else f"{share if share == 1 else min(share, 0.99):.0%}"


def count_text(result: Result) -> Message:
    return count_words(VARIANTS[result.variant], result.scored_moves)


def against_par(count: int, par: int) -> Message:
    """The count beside par, such as `3 under par`."""
    if count == par:
        return msg("level with par")
    if count < par:
        return msg("{number:,} under par", number=par - count)
    return msg("{number:,} over par", number=count - par)


def home_facts(result: Result) -> dict[str, object]:
    return {"home": result.home, "cards": VARIANTS[result.variant].cards}


def point_count(points: int) -> Message:
    return plural("**{count:,}** point", "**{count:,}** points", points)


def cards_home(result: Result) -> Message:
    return msg("{home} of {cards} home", **home_facts(result))


def outcome(result: Result) -> Message:
    """`won in 80 card moves, 4:05, unaided` or `resigned with 9 of 52 home, 31 card moves, 1:10`."""
    moves, time = count_text(result), time_taken(result)
    if result.won and result.assisted:
        return msg("won in {moves}, {time}, assisted", moves=moves, time=time)
    if result.won:
        return msg("won in {moves}, {time}, unaided", moves=moves, time=time)
    facts = home_facts(result)
    endings = {
        Status.RESIGNED: msg("resigned with {home} of {cards} home", **facts),
        Status.RESTARTED: msg("restarted with {home} of {cards} home", **facts),
        Status.ABANDONED: msg("abandoned with {home} of {cards} home", **facts),
    }
    ending = endings.get(Status(result.status), cards_home(result))
    return joined([ending, moves, time], ", ")


def page_count(entries: int, page_size: int) -> int:
    return max(1, -(-entries // page_size))


def page_number(page: int, pages: int) -> Message:
    return msg("page {page} of {pages}", page=page, pages=pages)


def page_turners(command: str, page: int, pages: int) -> list[Action]:
    if pages == 1:
        return []
    return [
        Action(msg_as("page", "Previous"), f"{command} {max(1, page - 1)}", role=Role.PAGE, enabled=page > 1),
        Action(msg("Next page"), f"{command} {page + 1}", role=Role.PAGE, enabled=page < pages),
    ]
