"""/stats: the same figures as text and as a picture."""

import asyncio
from collections.abc import Sequence
from datetime import date, timedelta

from bot.engine.variants import VARIANTS, Variant
from bot.notation.commands import Command
from bot.play.calendar import best_daily_streak, daily_streak, day_of
from bot.play.context import Context, audience_for
from bot.play.phrases import bold, clock, dotted
from bot.play.records.tally import CASINO_PAYOUT, CASINO_STAKE, Tally, tally, trend, trend_window
from bot.play.replies import Attachment, Choice, Menu, Reply, theme_of
from bot.preferences import Display
from bot.render.stats import StatsSheet, stats_png
from bot.store.records import Origin, Result, Status
from bot.text.messages import Message, joined, lines, msg, msg_as, plural

_NONE = "-"
_TREND_POINTS, _BARS, _LATEST_TOLD = 60, 40, 10


async def stats(context: Context, command: Command) -> Reply:
    variant = VARIANTS.get(command.options.get("variant", ""))
    preferences = await context.store.players.preferences(context.player)
    audience = audience_for(preferences)
    context.expect_audience(audience)
    begun = await context.store.results.begun(context.player)

    def compose() -> tuple[Message, Attachment | None]:
        record = _Record(begun, variant, day_of(context.now))
        text = record.text(context.request.name_of(context.player))
        if not context.request.pictures or preferences.display != Display.PICTURE:
            return text, None
        description = msg(
            "Stats, {games}. {summary}. The message gives every figure.",
            games=record.title,
            summary=_summary(record.total),
        )
        return text, Attachment(
            "stats.png", stats_png(record.sheet(), theme_of(preferences), context.request.locale), description
        )

    text, attachment = await asyncio.to_thread(compose)
    choices = [
        Choice(msg("All games"), "stats"),
        *(Choice(each.name, f"stats {each.id}") for each in VARIANTS.values()),
    ]
    return Reply(
        text, audience, controls=[Menu(msg("Stats for one game"), choices)], attachment=attachment, reopen=str(command)
    )


class _Record:
    def __init__(self, begun: Sequence[Result], variant: Variant | None, today: date) -> None:
        games = [game for game in begun if not variant or game.variant == variant.id]
        finished = [game for game in games if game.status != Status.PLAYING]
        self.title, self.today = variant.name if variant else msg("All games"), today
        self.one_variant = bool(variant)
        self.unfinished = len(games) - len(finished)
        self.practice = [game for game in finished if not game.ranked]
        self.ranked = [game for game in finished if game.ranked]
        self.total = tally(self.ranked)
        self.days_won = {game.day for game in self.ranked if game.day and game.won}
        self.dailies = {game.day: game.day in self.days_won for game in self.ranked if game.day}
        self.trend = trend(self.ranked, _TREND_POINTS)

    def text(self, name: str) -> Message:
        parts = [
            dotted(bold(msg("Stats: {games}", games=self.title)), name),
            _summary(self.total),
            _records(self.total),
        ]
        if self.ranked:
            parts += self._details()
        if not self.one_variant:
            for variant in VARIANTS.values():
                if games := [game for game in self.ranked if game.variant == variant.id]:
                    figures = tally(games)
                    parts.append(joined([bold(variant.name), dotted(_summary(figures), _records(figures))], ": "))
        if self.practice or self.unfinished:
            parts.append(
                plural(
                    "Not counted: {count:,} practice game ({won} won), {unfinished} in progress.",
                    "Not counted: {count:,} practice games ({won} won), {unfinished} in progress.",
                    len(self.practice),
                    won=sum(game.won for game in self.practice),
                    unfinished=self.unfinished,
                )
            )
        return lines(*parts)

    def _details(self) -> list[Message]:
        random = [game for game in self.ranked if game.origin == Origin.RANDOM]
        winnable = [game for game in self.ranked if game.origin != Origin.RANDOM]
        window = min(trend_window(self.ranked), len(self.ranked))
        latest = ", ".join(str(game.home) for game in self.ranked[-_LATEST_TOLD:])
        parts = [
            msg(
                "Winnable deals: {winnable} · random deals: {random}",
                winnable=_share_won(winnable),
                random=_share_won(random),
            ),
            dotted(
                plural(
                    "Last {count:,} game: {rate} won",
                    "Last {count:,} games: {rate} won",
                    window,
                    rate=_percent(self.trend[-1]),
                ),
                msg("cards home lately: {numbers}", numbers=latest),
            ),
        ]
        if self.dailies:
            week = (self.today - timedelta(days=back) for back in reversed(range(7)))
            calendar = "".join({True: "🟩", False: "🟥", None: "⬛"}[self.dailies.get(day)] for day in week)
            parts.append(dotted(self._daily_streak(), msg("last 7 days {squares}", squares=calendar)))
        if self.total.casino is not None:
            facts = {"score": _dollars(self.total.casino), "stake": CASINO_STAKE, "payout": CASINO_PAYOUT}
            parts.append(
                msg(
                    "Casino score: {score} (${stake} a one-deck deal, ${payout} a card home; a score, not money)",
                    **facts,
                )
            )
        return parts

    def _daily_streak(self) -> Message:
        return msg(
            "Daily streak {streak}, best {best}",
            streak=daily_streak(self.days_won, self.today),
            best=best_daily_streak(self.days_won),
        )

    def sheet(self) -> StatsSheet:
        total = self.total
        return StatsSheet(
            title=self.title,
            played=msg("{won:,} won of {played:,}", won=total.won, played=total.played),
            headlines=[
                (msg("win rate"), _percent(total.win_rate)),
                (msg("streak"), f"{total.streak:,}"),
                (msg("best streak"), f"{total.best_streak:,}"),
                (msg("unaided wins"), f"{total.unaided:,}"),
            ],
            trend=self.trend,
            trend_title=plural(
                "Win rate, over {count} game at a time",
                "Win rate, over {count} games at a time",
                trend_window(self.ranked),
            ),
            home=[(game.home / VARIANTS[game.variant].cards, game.won) for game in self.ranked[-_BARS:]],
            today=self.today,
            dailies=self.dailies,
            daily_title=self._daily_streak(),
            records=[
                *_best_figures(total),
                (msg("wins without undo"), f"{total.without_undo:,}"),
                (msg("casino score"), _NONE if total.casino is None else _dollars(total.casino)),
            ],
        )


def _summary(figures: Tally) -> Message:
    return msg(
        "Played {played:,} · won {won:,} ({without_undo:,} without undo, {unaided:,} unaided) · win rate {rate}",
        played=figures.played,
        won=figures.won,
        without_undo=figures.without_undo,
        unaided=figures.unaided,
        rate=_percent(figures.win_rate),
    )


def _records(figures: Tally) -> Message:
    streak = msg("Streak {streak:,}, best {best:,}", streak=figures.streak, best=figures.best_streak)
    return dotted(streak, *map(joined, _best_figures(figures)))


def _best_figures(figures: Tally) -> list[tuple[str, str]]:
    return [
        (msg("fewest moves"), _NONE if figures.fewest_moves is None else f"{figures.fewest_moves:,}"),
        (msg("fastest win"), _NONE if figures.fastest_ms is None else clock(figures.fastest_ms)),
        (msg("average home"), _NONE if figures.average_home is None else f"{figures.average_home:.1f}"),
    ]


def _share_won(games: Sequence[Result]) -> Message:
    won = sum(game.won for game in games)
    return (
        msg("{won:,} of {played:,} won ({rate})", won=won, played=len(games), rate=_percent(won / len(games)))
        if games
        else msg_as("games", "none")
    )


def _percent(share: float | None) -> str:
    return _NONE if share is None else f"{share:.0%}"


def _dollars(score: int) -> str:
    return f"{'-' if score < 0 else '+'}${abs(score):,}"
