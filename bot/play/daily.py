"""The daily deal, and sharing its result."""

from dataclasses import replace
from datetime import date, timedelta

from bot.engine.deals import Deal
from bot.engine.variants import CANFIELD, VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.play.days import daily_streak, day_number, day_of, start_of
from bot.play.phrases import cards_home, clock, title
from bot.play.replies import Audience, Choice, Reply, Tone, refused
from bot.play.starting import begin, fresh_game
from bot.play.tables import switch_to
from bot.play.turn import Turn
from bot.store.records import Origin

_BAR_LENGTH = 10


async def daily(turn: Turn, command: Command) -> Reply:
    variant, today = VARIANTS[command.options.get("variant", CANFIELD.id)], day_of(turn.now)
    turn.request.heads_up(Audience.SEALED, False)
    if seat := await turn.store.games.daily_attempt(turn.player, variant, today):
        over = "You have played today's deal. The next comes at midnight UTC."
        return await switch_to(turn, seat, "Today's deal, as you left it." if seat.game.playing else over)
    game = fresh_game(turn, await _deal_of(turn, variant, today), Origin.DAILY)
    game = replace(game, day=today, sealed_until=start_of(today + timedelta(days=1)))
    text = f"Daily {day_number(today)}: the same winnable deal for everyone, and one ranked attempt. Only you see it."
    return await begin(turn, game, text)


async def _deal_of(turn: Turn, variant: Variant, day: date) -> Deal:
    """A daily is drawn at random and saved, so nothing in the source or the date predicts it."""
    games = turn.store.games
    while not (deal := await games.daily_deal(variant, day)):
        await games.propose_daily(await turn.dealer.winnable(variant), day)
    return deal


async def share(turn: Turn, command: Command) -> Reply:
    game = (await turn.finished_seat(command.number("game"))).game
    if not game.day:
        return refused(f"Game {game.number} wasn't a ranked daily, so it has no summary to share.")
    result = game.result
    filled = _BAR_LENGTH * result.home // game.variant.cards
    streak = daily_streak(await turn.store.results.days_won(turn.player), day_of(turn.now))
    verdict = f"🏆 Won {'assisted' if result.assisted else 'unaided'}" if result.won else "🏳️ Lost"
    lines = [
        f"🃏 **{title(result)}** · {turn.request.name_of(turn.player)}",
        f"{verdict} · {counted(result.moves, 'move')} · {clock(result.active_ms)}",
        f"{'🟩' * filled}{'⬛' * (_BAR_LENGTH - filled)} {cards_home(result)}",
        f"🔥 Daily streak: {counted(streak, 'day')}",
    ]
    play = Choice("Play today's deal", f"daily {game.variant.id}", Tone.PRIMARY, for_anyone=True)
    return Reply("\n".join(lines), Audience.PUBLIC, controls=[[play]])
