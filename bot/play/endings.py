"""What a finished table says and offers."""

from bot.engine.cards import write_cards
from bot.notation.describe import counted
from bot.play.days import daily_streak, day_of
from bot.play.phrases import outcome, title
from bot.play.replies import Audience, Choice, Reply, Row, Tone
from bot.play.turn import Turn
from bot.store.records import Game, Origin, Status

MOST_RIVALS = 5


async def ending_text(turn: Turn, game: Game) -> str:
    result = f"You {outcome(game.result)}."
    lines = [f"🎉 **{result}**" if game.status is Status.WON else f"**{result}**"]
    lines.append(f"{await _streak(turn, game)} {await _deal_code(turn, game)}".strip())
    rivals = await turn.store.results.rivals(game.player, game.number, MOST_RIVALS)
    # A name goes last on its line, where right-to-left text can't reorder the figures.
    lines += [f"Same deal, {outcome(rival)}: {turn.request.name_of(rival.player)}" for rival in rivals]
    return "\n".join(lines)


async def _streak(turn: Turn, game: Game) -> str:
    if not game.begun:
        return "You made no move, so it doesn't count."
    if game.origin is Origin.PRACTICE:
        return "It was practice, so your streak and records stand as they were."
    text = f"Streak: {counted(await turn.store.results.win_streak(game.player), 'win')}."
    if game.day:
        days = daily_streak(await turn.store.results.days_won(game.player), day_of(turn.now))
        text += f" Daily streak: {counted(days, 'day')}."
    return text


async def _deal_code(turn: Turn, game: Game) -> str:
    deal = game.history.deal
    if game.sealed(turn.now):
        return "Its deal code stays secret until midnight UTC."
    if not deal.code:
        return ""
    if write_cards(deal.deck) in await turn.store.games.running_decks(game.player):
        return "Its deal code stays hidden while you are playing the same cards."
    return f"Deal code: `{deal.code}`"


def ending_controls(game: Game, now: int) -> list[Row]:
    number = game.number
    own = [Choice("New game", f"new {game.variant.id}", Tone.PRIMARY), Choice("Play again", f"again {number}")]
    if game.status is not Status.WON:
        own.append(Choice("Review", f"review {number}"))
    if game.history.lines:
        own.append(Choice("Replay", f"replay {number}"))
    own.append(Choice("Stats", "stats"))
    social = [Choice("Share", f"share {number}", Tone.GOOD)] if game.day and game.begun else []
    if not game.sealed(now):
        social.append(_try_my_deal(game))
    return [own, social] if social else [own]


def one_line(game: Game, name: str) -> Reply:
    """What is left in the channel of a finished game, once the player has moved on."""
    text = f"{title(game.result)}, {outcome(game.result)}: {name}"
    return Reply(text, Audience.PUBLIC, controls=[[_try_my_deal(game)]])


def _try_my_deal(game: Game) -> Choice:
    return Choice("Try my deal", f"try {game.player} {game.number} {game.version}", Tone.GOOD, for_anyone=True)
