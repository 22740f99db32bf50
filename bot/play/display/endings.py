"""The words and actions that finished tables share."""

from bot.days import time_and_wait
from bot.engine.cards import write_cards
from bot.play.context import Context
from bot.play.display.phrases import (
    CHOOSE_GAME,
    NEW_GAME,
    PLAY_AGAIN,
    REPLAY,
    STATS,
    count_text,
    home_facts,
    time_taken,
)
from bot.play.screens import Action, Note, Role, Tone
from bot.store.records import Aid, Game, Result, Status
from bot.store.secrecy import Secrecy
from bot.text.messages import NOTHING, Message, joined, lines, msg, msg_as

_AIDS: dict[str, Message] = {
    Aid.COPY: msg("It is assisted because you dealt the same cards in another game."),
    Aid.PAR: msg("It is assisted because you watched par's game."),
    Aid.SPEED: msg("It is assisted because it was too fast to have been played."),
}


async def usual_ending(context: Context, game: Game, effect: Message, headline: Message = NOTHING) -> Note:
    """`effect` says what the game did to the player's records. A `headline` takes the place of the usual verdict."""
    effect = effect if game.begun else msg("You made no move, so it doesn't count.")
    text = lines(
        headline or verdict(game.result), what_assisted(game), joined([effect, await deal_code(context, game)])
    )
    return Note(text, onward(game))


def verdict(result: Result) -> Message:
    facts = home_facts(result) | {"moves": count_text(result), "time": time_taken(result)}
    if result.won and result.assisted:
        return msg("🎉 **You won in {moves}, {time}, assisted.**", **facts)
    if result.won:
        return msg("🎉 **You won in {moves}, {time}, unaided.**", **facts)
    match result.status:
        case Status.RESTARTED:
            return msg("**You restarted with {home} of {cards} home, {moves}, {time}.**", **facts)
        case Status.STOPPED:
            return msg("**Time ran out with {home} of {cards} home, {moves}, {time}.**", **facts)
        case Status.ABANDONED:
            return msg("**You abandoned with {home} of {cards} home, {moves}, {time}.**", **facts)
    return msg("**You resigned with {home} of {cards} home, {moves}, {time}.**", **facts)


def what_assisted(game: Game) -> Message:
    if not game.result.won:
        return NOTHING
    aid = _AIDS.get(game.aid or "", msg("It is assisted because you asked for the coach, a hint or a check."))
    undo = (
        msg("It is assisted because an undo took back a reserve card that you had seen.")
        if game.variant.hides_only_reserve
        else msg("It is assisted because an undo took back a hidden card that you had seen.")
    )
    return lines(undo if game.peeked else NOTHING, aid if game.helped else NOTHING)


async def deal_code(context: Context, game: Game) -> Message:
    deal = game.history.deal
    if not deal:
        return NOTHING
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


def onward(game: Game) -> list[Action]:
    number = game.number
    looking_back = [Action(msg_as("button", "Review"), f"review {number}"), Action(REPLAY, f"replay {number}")]
    return [
        Action(NEW_GAME, f"new {game.variant.id}", Tone.PRIMARY),
        Action(PLAY_AGAIN, f"again {number}"),
        *(looking_back if game.history.lines else ()),
        Action(STATS, "stats"),
        Action(msg("Other games"), CHOOSE_GAME.command, role=Role.SECONDARY, replaces=False),
    ]
