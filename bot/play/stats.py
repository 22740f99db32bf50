"""/stats: the same figures as text and as a picture."""

import asyncio
from collections.abc import Sequence
from datetime import date, timedelta

from bot.engine.variants import VARIANTS, Variant
from bot.notation.commands import Command
from bot.notation.describe import counted
from bot.play.days import best_daily_streak, daily_streak, day_of
from bot.play.phrases import clock
from bot.play.replies import Choice, Exhibit, Menu, Reply, theme_of
from bot.play.tally import CASINO_PAYOUT, CASINO_STAKE, Tally, tally, trend, trend_window
from bot.play.turn import Turn, audience_for
from bot.render.stats import StatsSheet, stats_png
from bot.store.records import Origin, Result, Status

_NONE = "-"
_TREND_POINTS, _BARS, _LATEST_TOLD = 60, 40, 10


async def stats(turn: Turn, command: Command) -> Reply:
    variant = VARIANTS.get(command.options.get("variant", ""))
    preferences = await turn.store.players.preferences(turn.player)
    audience = audience_for(preferences)
    turn.request.heads_up(audience, False)
    begun = await turn.store.results.begun(turn.player)

    def compose() -> tuple[str, Exhibit | None]:
        record = _Record(begun, variant, day_of(turn.now))
        text = record.text(turn.request.name_of(turn.player))
        if not turn.request.pictures or preferences.display != "picture":
            return text, None
        description = f"Stats, {record.title}. {_summary(record.total)}. The message gives every figure."
        return text, Exhibit("stats.png", stats_png(record.sheet(), theme_of(preferences)), description)

    text, exhibit = await asyncio.to_thread(compose)
    choices = [Choice("All games", "stats"), *(Choice(each.name, f"stats {each.id}") for each in VARIANTS.values())]
    return Reply(text, audience, controls=[Menu("Stats for one game", choices)], exhibit=exhibit, reopen=str(command))


class _Record:
    def __init__(self, begun: Sequence[Result], variant: Variant | None, today: date) -> None:
        games = [game for game in begun if not variant or game.variant == variant.id]
        finished = [game for game in games if game.status != Status.PLAYING]
        self.title, self.today = variant.name if variant else "All games", today
        self.one_variant = bool(variant)
        self.unfinished = len(games) - len(finished)
        self.practice = [game for game in finished if game.origin == Origin.PRACTICE]
        self.ranked = [game for game in finished if game.origin != Origin.PRACTICE]
        self.total = tally(self.ranked)
        self.days_won = {game.day for game in self.ranked if game.day and game.won}
        self.dailies = {game.day: game.day in self.days_won for game in self.ranked if game.day}
        self.trend = trend(self.ranked, _TREND_POINTS)

    def text(self, name: str) -> str:
        lines = [f"**Stats: {self.title}** · {name}", _summary(self.total), _records(self.total)]
        if self.ranked:
            lines += self._details()
        if not self.one_variant:
            for variant in VARIANTS.values():
                if games := [game for game in self.ranked if game.variant == variant.id]:
                    lines.append(f"**{variant.name}**: {_summary(figures := tally(games))} · {_records(figures)}")
        if self.practice or self.unfinished:
            practice = f"{counted(len(self.practice), 'practice game')} ({sum(game.won for game in self.practice)} won)"
            lines.append(f"Not counted: {practice}, {self.unfinished} in progress.")
        return "\n".join(lines)

    def _details(self) -> list[str]:
        random = [game for game in self.ranked if game.origin == Origin.RANDOM]
        winnable = [game for game in self.ranked if game.origin != Origin.RANDOM]
        window = min(trend_window(self.ranked), len(self.ranked))
        latest = ", ".join(str(game.home) for game in self.ranked[-_LATEST_TOLD:])
        lines = [
            f"Winnable deals: {_share_won(winnable)} · random deals: {_share_won(random)}",
            f"Last {counted(window, 'game')}: {self.trend[-1]:.0%} won · cards home lately: {latest}",
        ]
        if self.dailies:
            week = (self.today - timedelta(days=back) for back in reversed(range(7)))
            calendar = "".join({True: "🟩", False: "🟥", None: "⬛"}[self.dailies.get(day)] for day in week)
            lines.append(f"{self._daily_streak()} · last 7 days {calendar}")
        if self.total.casino is not None:
            rates = f"${CASINO_STAKE} a one-deck deal, ${CASINO_PAYOUT} a card home"
            lines.append(f"Casino score: {_dollars(self.total.casino)} ({rates}; a score, not money)")
        return lines

    def _daily_streak(self) -> str:
        return f"Daily streak {daily_streak(self.days_won, self.today)}, best {best_daily_streak(self.days_won)}"

    def sheet(self) -> StatsSheet:
        total = self.total
        return StatsSheet(
            title=self.title,
            played=f"{total.won:,} won of {total.played:,}",
            headlines=[
                ("win rate", _percent(total.win_rate)),
                ("streak", f"{total.streak:,}"),
                ("best streak", f"{total.best_streak:,}"),
                ("unaided wins", f"{total.unaided:,}"),
            ],
            trend=self.trend,
            trend_title=f"Win rate, over {trend_window(self.ranked)} games at a time",
            home=[(game.home / VARIANTS[game.variant].cards, game.won) for game in self.ranked[-_BARS:]],
            today=self.today,
            dailies=self.dailies,
            daily_title=self._daily_streak(),
            records=[
                *_best_figures(total),
                ("wins without undo", f"{total.without_undo:,}"),
                ("casino score", _NONE if total.casino is None else _dollars(total.casino)),
            ],
        )


def _summary(figures: Tally) -> str:
    wins = f"{figures.without_undo:,} without undo, {figures.unaided:,} unaided"
    return f"Played {figures.played:,} · won {figures.won:,} ({wins}) · win rate {_percent(figures.win_rate)}"


def _records(figures: Tally) -> str:
    records = (f"{name} {figure}" for name, figure in _best_figures(figures))
    return " · ".join([f"Streak {figures.streak:,}, best {figures.best_streak:,}", *records])


def _best_figures(figures: Tally) -> list[tuple[str, str]]:
    return [
        ("fewest moves", _NONE if figures.fewest_moves is None else f"{figures.fewest_moves:,}"),
        ("fastest win", _NONE if figures.fastest_ms is None else clock(figures.fastest_ms)),
        ("average home", _NONE if figures.average_home is None else f"{figures.average_home:.1f}"),
    ]


def _share_won(games: Sequence[Result]) -> str:
    won = sum(game.won for game in games)
    return f"{won:,} of {len(games):,} won ({won / len(games):.0%})" if games else "none"


def _percent(share: float | None) -> str:
    return _NONE if share is None else f"{share:.0%}"


def _dollars(score: int) -> str:
    return f"{'-' if score < 0 else '+'}${abs(score):,}"
