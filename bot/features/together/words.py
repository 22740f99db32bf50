"""What a shared table says about its players: the last few turns, the credits, and the server's record."""

from collections.abc import Iterable

from bot.engine.history import read_line
from bot.notation.steps import listed
from bot.play.context import Context
from bot.play.display.phrases import NAMELESS, dotted
from bot.store.records import Game
from bot.store.servers.shared_tables import Participant, Turn, TurnKind
from bot.store.streaks import streaks_of
from bot.text.messages import NOTHING, Message, joined, lines, msg, plural, verbatim
from bot.text.placeholders import Name

TURNS_SHOWN = 3
MOST_CREDITED = 20  # More lines would not fit in one message.
_STEPS_TOLD = 2


def name_of(participant: Participant) -> Message:
    if participant.private:
        return msg("a private player")
    return verbatim(Name(participant.player, participant.name or ""))


async def names_at(context: Context, game: Game, players: Iterable[int | None]) -> dict[int | None, Message]:
    wanted = set(players)
    known = await context.store.shared_tables.participants(game.number, [each for each in wanted if each])
    return {each: name_of(known[each]) if each in known else NAMELESS for each in wanted}


async def last_turns(context: Context, game: Game) -> Message:
    """A line for each, with the latest last."""
    turns = await context.store.shared_tables.last_turns(game.number, TURNS_SHOWN)
    # Someone may have moved since the game was loaded.
    turns = [turn for turn in reversed(turns) if turn.line is None or turn.line < len(game.history.lines)]
    names = await names_at(context, game, (turn.player for turn in turns))
    # A name goes last on its line, where right-to-left text can't reorder the move.
    return lines(*(joined(["▸", dotted(_what_was_done(game, turn), names[turn.player])]) for turn in turns))


def _what_was_done(game: Game, turn: Turn) -> Message:
    if turn.line is not None:
        history = game.history
        moves = read_line(history.lines[turn.line])
        return listed(history.table_after(turn.line), moves, _STEPS_TOLD, numbered=False)
    # Translators: an entry in a shared table's list of turns. The player's name follows it.
    return msg("asked the coach") if turn.kind == TurnKind.COACH else msg("took a move back")


async def credits(context: Context, game: Game) -> Message:
    """A line for each player, the one who did most first. Those who don't fit are counted."""
    everyone = await context.store.shared_tables.credits(game.number)
    everyone.sort(key=lambda each: -each.turned_up - each.sent_home)
    shown, others = everyone[:MOST_CREDITED], everyone[MOST_CREDITED:]
    names = await names_at(context, game, (each.player for each in shown))
    rows = [dotted(_cards(each.turned_up, each.sent_home), names[each.player]) for each in shown]
    if others:
        cards = _cards(sum(each.turned_up for each in others), sum(each.sent_home for each in others))
        rows.append(dotted(cards, plural("{count:,} other player", "{count:,} other players", len(others))))
    return lines(*rows)


def _cards(turned_up: int, sent_home: int) -> Message:
    # Translators: how many cards one player turned face up, and how many they played to the foundations.
    return msg("{turned} turned up, {home} sent home", turned=turned_up, home=max(0, sent_home))


async def record(context: Context, guild: int | None, channel: int, until: int) -> Message:
    if not (wins := await context.store.shared_tables.wins(guild, channel, until)):
        return NOTHING
    streaks = streaks_of(wins)
    facts = {"won": sum(wins), "played": len(wins), "streak": streaks.current, "best": streaks.best}
    return msg("Won together here: {won:,} of {played:,}. Streak: {streak:,} (best {best:,}).", **facts)
