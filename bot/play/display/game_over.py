"""What a finished table says and offers."""

from dataclasses import replace

from bot.engine.cards import write_cards
from bot.engine.variants import VARIANTS
from bot.notation.verbs import PERIODS
from bot.play.calendar import daily_streak, time_and_wait
from bot.play.context import Context
from bot.play.display.contests import race_result, same_deal_lines
from bot.play.phrases import NEW_GAME, PLAY_AGAIN, REPLAY, STATS, clock, move_count, outcome, title
from bot.play.replies import Audience, Choice, Reply, Row, Tone
from bot.store.records import Game, Origin, Result, Status
from bot.store.secrecy import Secrecy
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as, plural


async def ending_text(context: Context, game: Game, *, in_public: bool) -> Message:
    if game.race and (race := await context.store.races.load(game.race, context.now)):
        if race.ended_at is None:
            still_on = msg("The race goes on until {time} at the latest.", time=time_and_wait(race.deadline))
            return lines(_verdict(game.result), still_on)
        code = await _deal_code(context, replace(game, sealed_until=race.ended_at))
        return lines(_verdict(game.result), await race_result(context, race, in_public=in_public), code)
    return lines(
        _verdict(game.result),
        await _points(context, game),
        joined([await _streak(context, game), await _deal_code(context, game)]),
        await same_deal_lines(context, game, in_public=in_public),
    )


async def _points(context: Context, game: Game) -> Message:
    if not game.day or not game.begun:
        return NOTHING
    dailies = context.store.dailies
    par = await dailies.par(game.variant, game.day)
    points = await dailies.points_of(game, game.day, par)
    if points is None:
        return msg("It ended after its deal became public, so it earns no league points.")
    earned = plural("It earns **{count:,} league point**.", "It earns **{count:,} league points**.", points)
    if not game.result.won or game.result.assisted:
        return earned
    moves = game.history.save().card_moves
    return joined([earned, msg("Card moves: {moves}, against a par of {par}.", moves=moves, par=par)])


def _verdict(result: Result) -> Message:
    facts = {"time": clock(result.active_ms), "home": result.home, "cards": VARIANTS[result.variant].cards}
    if result.won and result.assisted:
        return plural(
            "🎉 **You won in {count:,} move, {time}, assisted.**",
            "🎉 **You won in {count:,} moves, {time}, assisted.**",
            result.moves,
            **facts,
        )
    if result.won:
        return plural(
            "🎉 **You won in {count:,} move, {time}, unaided.**",
            "🎉 **You won in {count:,} moves, {time}, unaided.**",
            result.moves,
            **facts,
        )
    facts["moves"] = move_count(result.moves)
    if result.status == Status.RESTARTED:
        return msg("**You restarted with {home} of {cards} home, {moves}, {time}.**", **facts)
    if result.status == Status.ABANDONED and result.origin == Origin.RACE:
        return msg("**The race ended with {home} of {cards} home, {moves}, {time}.**", **facts)
    if result.status == Status.ABANDONED:
        return msg("**You abandoned with {home} of {cards} home, {moves}, {time}.**", **facts)
    return msg("**You resigned with {home} of {cards} home, {moves}, {time}.**", **facts)


async def _streak(context: Context, game: Game) -> Message:
    if not game.begun:
        return msg("You made no move, so it doesn't count.")
    if not game.result.ranked:
        return msg("It was practice, so your streak and records stand as they were.")
    results = context.store.results
    wins = plural("Streak: {count:,} win.", "Streak: {count:,} wins.", await results.win_streak(game.player))
    if not game.day:
        return wins
    days = daily_streak(await results.days_won(game.player), game.day)
    return joined([wins, plural("Daily streak: {count:,} day.", "Daily streak: {count:,} days.", days)])


async def _deal_code(context: Context, game: Game) -> Message:
    deal = game.deal
    twin_in_play = write_cards(deal.deck) in await context.store.games.running_decks(game.player)
    secrecy = game.secrecy(context.now, twin_in_play)
    if secrecy is Secrecy.EMBARGOED:
        return msg(
            "Its deal code stays secret until the next deal, at {time}.", time=time_and_wait(game.sealed_until or 0)
        )
    if not deal.code:
        return NOTHING
    if secrecy is Secrecy.IN_PLAY:
        return msg("Its deal code stays hidden while you are playing the same cards.")
    return msg("Deal code: `{code}`", code=deal.code)


def ending_controls(game: Game, now: int) -> list[Row]:
    number = game.number
    own = [Choice(NEW_GAME, f"new {game.variant.id}", Tone.PRIMARY), Choice(PLAY_AGAIN, f"again {number}")]
    if game.history.lines:
        own.append(Choice(msg_as("button", "Review"), f"review {number}"))
        own.append(Choice(REPLAY, f"replay {number}"))
    own.append(Choice(STATS, "stats"))
    social = [Choice(msg_as("button", "Share"), f"share {number}", Tone.GOOD)] if game.day and game.begun else []
    if game.day and game.guild:
        social.append(Choice(PERIODS["league"], f"board league {game.variant.id}", replaces=False))
    if not game.sealed(now):
        social.append(_try_my_deal(game))
    return [own, social] if social else [own]


def one_line(game: Game, name: str) -> Reply:
    """What is left in the channel of a finished game, once the player has moved on."""
    text = joined([joined([title(game.result), outcome(game.result)], ", "), name], ": ")
    return Reply(text, Audience.PUBLIC, controls=[[_try_my_deal(game)]])


def _try_my_deal(game: Game) -> Choice:
    return Choice(msg("Try my deal"), f"try {game.player} {game.number} {game.version}", Tone.GOOD, for_anyone=True)
