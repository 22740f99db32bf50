"""/stats: four figures, and behind them `stats more`, which has every figure as a picture or in words."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from bot.days import best_daily_streak, daily_streak, day_of
from bot.engine.count import counts_draws
from bot.engine.variants import VARIANTS, Variant
from bot.features.buttons import PAST_DAILIES
from bot.features.puzzles.stats import puzzle_stats
from bot.features.records.tally import (
    CASINO_PAYOUT,
    CASINO_STAKE,
    TREND_WINDOW,
    Tally,
    share_home,
    tally,
    trend,
    trend_window,
)
from bot.notation.commands import Command
from bot.play.context import Context
from bot.play.display.phrases import bold, clock, dotted, percent
from bot.play.features import mode_of
from bot.play.screens import Action, Figure, Menu, Note, Screen, Tone, Topic, Upkeep
from bot.render.stats import Headlines, StatsSheet
from bot.store.records import Result, Status
from bot.store.servers.races import RaceOutcome
from bot.store.streaks import streaks_of
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, numeral, plural

_NONE = "-"
_TREND_POINTS, _BARS, _LATEST_TOLD, _ACCURACIES_TOLD = 60, 40, 10, 4
_FEW_VARIANTS = 2  # With more variants than this, their figures are left to the menu.


async def stats(context: Context, command: Command) -> Screen:
    variant = VARIANTS.get(command.options.get("variant", ""))
    context.expect(context.table_audience)
    screen = await (_every_figure if "show" in command.options else _four_figures)(context, variant)
    return replace(
        screen, audience=context.table_audience, reopen=str(command), topic=Topic(Upkeep.LATEST_ONLY, "stats")
    )


async def _four_figures(context: Context, variant: Variant | None) -> Screen:
    outcomes = await context.store.results.outcomes(context.player, variant)
    wins = [status == Status.WON for status, _ in outcomes]
    days_won = {day for status, day in outcomes if day and status == Status.WON}
    streaks, today = streaks_of(wins), day_of(context.now)
    puzzle_streak = daily_streak(await context.store.puzzles.days_solved(context.player), today)
    figures = [
        (msg("win rate"), _percent(sum(wins) / len(wins) if wins else None)),
        (msg("wins in a row"), numeral(streaks.current)),
        (msg("daily streak"), numeral(daily_streak(days_won, today))),
        # The daily puzzle belongs to no one game.
        (msg("best streak"), numeral(streaks.best)) if variant else (msg("puzzle streak"), numeral(puzzle_streak)),
    ]
    played = msg("Played {played:,} · won {won:,}", played=len(wins), won=sum(wins))
    text = lines(_heading(context, variant), played)
    in_words = dotted(*map(joined, figures))
    named = f" {variant.id}" if variant else ""
    calendar = replace(PAST_DAILIES, command=f"calendar{named}") if variant and variant.has_daily else PAST_DAILIES
    return Screen(
        text,
        actions=[
            Action(msg("More stats"), f"stats{named} more", Tone.PRIMARY),
            Action(msg("Past games"), "history", replaces=False),
            calendar,
        ],
        figure=Figure(Headlines(figures), in_words, lines(text, in_words)),
    )


def _heading(context: Context, variant: Variant | None) -> Message:
    return dotted(bold(msg("Stats: {games}", games=_title(variant))), context.request.own_name)


def _title(variant: Variant | None) -> str:
    return variant.name if variant else msg("All games")


async def _every_figure(context: Context, variant: Variant | None) -> Screen:
    begun = await context.store.results.begun(context.player)
    races = await context.store.results.races(context.player)
    puzzles, practice = Note() if variant else await puzzle_stats(context)

    def compose() -> Screen:
        record = _Record(begun, races, variant, day_of(context.now))
        heading = _heading(context, variant)
        return Screen(
            lines(heading, record.in_brief(), puzzles),
            actions=[*practice, *([_menu(begun)] if begun else [])],
            figure=Figure(record.sheet(), record.described(), lines(heading, record.in_full(), puzzles)),
        )

    return await asyncio.to_thread(compose)


class _Record:
    def __init__(
        self, begun: Sequence[Result], races: Mapping[int, RaceOutcome], variant: Variant | None, today: date
    ) -> None:
        games = [game for game in begun if not variant or game.variant == variant.id]
        finished = [game for game in games if game.status != Status.PLAYING]
        self.title, self.today = _title(variant), today
        self.unfinished = len(games) - len(finished)
        self.practice = [game for game in finished if not game.ranked and game.number not in races]
        self.races = [races[game.number] for game in finished if game.number in races]
        self.ranked = [game for game in finished if game.ranked]
        self.total = tally(self.ranked)
        self.days_won = {game.day for game in self.ranked if game.day and game.won}
        self.dailies = {game.day: game.day in self.days_won for game in self.ranked if game.day}
        self.trend = trend(self.ranked, _TREND_POINTS)
        self.accuracies = [game.accuracy for game in finished if game.accuracy is not None and mode_of(game).rates_play]
        self.by_variant = _by_variant(self.ranked) if len({game.variant for game in self.ranked}) > 1 else {}

    def in_brief(self) -> Message:
        """The text above the picture: the headline, and the figures that the picture has no room for."""
        total, both_kinds = self.total, len({mode_of(game).random_deal for game in self.ranked}) > 1
        casino = NOTHING if total.casino is None else msg("Casino score: {score}", score=_dollars(total.casino))
        variants = (
            joined([bold(each.name), msg("Played {played:,} · won {won:,}", played=it.played, won=it.won)], ": ")
            for each, it in self.by_variant.items()
        )
        return lines(
            _summary(total),
            dotted(_streak(total), joined(_best_figures(total)[0]), casino),
            self._kinds_of_deal() if both_kinds else NOTHING,
            self._last_week(),
            self._accuracy(),
            *(variants if len(self.by_variant) <= _FEW_VARIANTS else ()),
            self._races(),
            self._not_counted(),
        )

    def in_full(self) -> Message:
        few = len(self.by_variant) <= _FEW_VARIANTS
        variants = (
            joined(
                [
                    bold(variant.name),
                    dotted(_summary(figures), _records(figures)) if few else _won_of(figures.won, figures.played),
                ],
                ": ",
            )
            for variant, figures in self.by_variant.items()
        )
        return lines(*self._figures(), *variants, self._races(), self._not_counted())

    def described(self) -> Message:
        return joined([msg("Stats: {games}", games=self.title), *self._figures()], ". ")

    def _figures(self) -> list[Message]:
        details = [self._kinds_of_deal(), self._lately(), self._last_week(), self._casino()] if self.ranked else []
        return [_summary(self.total), _records(self.total), *details, self._accuracy()]

    def _kinds_of_deal(self) -> Message:
        return msg(
            "Winnable deals: {winnable} · random deals: {random}",
            winnable=_share_won([game for game in self.ranked if not mode_of(game).random_deal]),
            random=_share_won([game for game in self.ranked if mode_of(game).random_deal]),
        )

    def _lately(self) -> Message:
        window, latest = trend_window(self.ranked), self.ranked[-_LATEST_TOLD:]
        one_size = self.total.average_home is not None
        home = ", ".join(str(game.home) if one_size else percent(share_home(game)) for game in latest)
        return dotted(
            plural(
                "Last {count:,} game: {rate} won",
                "Last {count:,} games: {rate} won",
                window,
                rate=percent(self.trend[-1]),
            ),
            msg("cards home lately: {numbers}", numbers=home),
        )

    def _last_week(self) -> Message:
        if not self.dailies:
            return NOTHING
        week = (self.today - timedelta(days=back) for back in reversed(range(7)))
        calendar = "".join({True: "🟩", False: "🟥", None: "⬛"}[self.dailies.get(day)] for day in week)
        return dotted(self._daily_streak(), msg("last 7 days {squares}", squares=calendar))

    def _casino(self) -> Message:
        if self.total.casino is None:
            return NOTHING
        facts = {"score": _dollars(self.total.casino), "stake": CASINO_STAKE, "payout": CASINO_PAYOUT}
        return msg(
            "Casino score: {score} (${stake} a one-deck deal, ${payout} a card home; a score, not money)", **facts
        )

    def _accuracy(self) -> Message:
        latest = " → ".join(f"{each}%" for each in self.accuracies[-_ACCURACIES_TOLD:])
        return msg("Accuracy lately: {figures}", figures=latest) if latest else NOTHING

    def _races(self) -> Message:
        won, tied, played = self.races.count(RaceOutcome.WON), self.races.count(RaceOutcome.TIED), len(self.races)
        if tied:
            facts = {"won": won, "tied": tied, "played": played}
            return msg("Races, counted apart: {won:,} won and {tied:,} tied of {played:,}.", **facts)
        return msg("Races, counted apart: {won:,} won of {played:,}.", won=won, played=played) if played else NOTHING

    def _not_counted(self) -> Message:
        practice = plural(
            "{count:,} practice game ({won} won)",
            "{count:,} practice games ({won} won)",
            len(self.practice),
            won=sum(game.won for game in self.practice),
        )
        unfinished = plural("{count:,} in progress", "{count:,} in progress", self.unfinished)
        games = joined([practice if self.practice else NOTHING, unfinished if self.unfinished else NOTHING], ", ")
        return msg("Not counted: {games}.", games=games) if games else NOTHING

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
            played=_won_of(total.won, total.played),
            headlines=[
                (msg("win rate"), _percent(total.win_rate)),
                (msg("streak"), numeral(total.streak)),
                (msg("best streak"), numeral(total.best_streak)),
                (msg("unaided wins"), numeral(total.unaided)),
            ],
            trend=self.trend,
            trend_title=plural(
                "Win rate over {count} game",
                "Win rate over {count} games",
                trend_window(self.ranked) or TREND_WINDOW,
            ),
            home=[(share_home(game), game.won) for game in self.ranked[-_BARS:]],
            accuracy=[each / 100 for each in self.accuracies[-_BARS:]],
            today=self.today,
            dailies=self.dailies,
            daily_title=self._daily_streak(),
            records=[
                *_best_figures(total),
                (msg("wins without undo"), numeral(total.without_undo)),
                (msg("casino score"), _NONE if total.casino is None else _dollars(total.casino)),
            ],
        )


def _by_variant(games: Sequence[Result]) -> dict[Variant, Tally]:
    played: defaultdict[str, list[Result]] = defaultdict(list)
    for game in games:
        played[game.variant].append(game)
    return {variant: tally(played[variant.id]) for variant in VARIANTS.values() if variant.id in played}


def _menu(begun: Sequence[Result]) -> Menu:
    finished = [game for game in begun if game.status != Status.PLAYING and game.ranked]
    played, won = Counter(game.variant for game in finished), Counter(game.variant for game in finished if game.won)
    tried = {game.variant for game in begun}
    choices = (
        Action(
            dotted(each.name, _won_of(won[each.id], played[each.id]) if played[each.id] else NOTHING),
            f"stats {each.id} more",
        )
        for each in VARIANTS.values()
        if each.id in tried
    )
    return Menu(msg("Stats for one game"), [Action(msg("All games"), "stats more"), *choices])


def _won_of(won: int, played: int) -> Message:
    return msg("{won:,} won of {played:,}", won=won, played=played)


def _streak(figures: Tally) -> Message:
    return msg("Streak {streak:,}, best {best:,}", streak=figures.streak, best=figures.best_streak)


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
    return dotted(_streak(figures), *map(joined, _best_figures(figures)))


def _best_figures(figures: Tally) -> list[tuple[str, str]]:
    shortest = figures.shortest
    draws_aside = shortest and not counts_draws(VARIANTS[shortest.variant])
    fewest = msg("fewest card moves") if draws_aside else msg("fewest moves")
    return [
        (fewest, numeral(shortest.scored_moves) if shortest else _NONE),
        (msg("fastest win"), _NONE if figures.fastest_seconds is None else clock(figures.fastest_seconds)),
        (
            msg("average home"),
            _percent(figures.share_home) if figures.average_home is None else numeral(figures.average_home, ".1f"),
        ),
    ]


def _share_won(games: Sequence[Result]) -> Message:
    won = sum(game.won for game in games)
    return (
        msg("{won:,} of {played:,} won ({rate})", won=won, played=len(games), rate=_percent(won / len(games)))
        if games
        else msg_as("games", "none")
    )


def _percent(share: float | None) -> str:
    return _NONE if share is None else percent(share)


def _dollars(score: int) -> Message:
    return joined(["-$" if score < 0 else "+$", numeral(abs(score))], "")
