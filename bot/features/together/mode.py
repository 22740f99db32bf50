"""The rules of a shared table, which keep one person from wrecking it, and how it is shown."""

from dataclasses import replace
from functools import partial

from bot.days import time_and_wait
from bot.engine.variants import VARIANTS
from bot.features.together import words
from bot.features.together.reach import idle_at, in_chat
from bot.play.context import Answered, Context
from bot.play.display.phrases import BACK_TO_GAME, REPLAY, RULES, count_text, home_facts
from bot.play.screens import Action, Audience, Control, Note, Role, Screen, Tone, Topic, Upkeep, refused
from bot.play.tables.finding import OutOfDate
from bot.play.tables.mode import NOT_BEGUN, Mode
from bot.preferences import Preferences
from bot.store.games import Transaction
from bot.store.records import Game, Result
from bot.store.servers.shared_tables import Turn, TurnKind
from bot.text.messages import NOTHING, Message, lines, msg, msg_as

# A command from chat shows its own result. After this long, the job checks that the result arrived.
CHECK_AFTER_MS = 3000
# A move on the touch table is shown in chat by the job, which leaves at least this long between two edits.
BETWEEN_EDITS_MS = 1500

_OBJECTIONS = {
    ("hint", "check", "back"): msg("Nothing that sees face-down cards is offered at a shared table. `/coach` is."),
    ("restart",): msg("A shared table can't be restarted. Once it has ended, `/new together:true` deals another."),
    ("share", "compare"): msg("That is for your own games, and this one is the whole channel's."),
}
END = Action(msg("End this table"), "resign")


class Together(Mode):
    on_record = False
    shared = True
    needs_seen_stock = True
    when_stuck = msg("Whoever moved last can undo, or the table's starter can end it.")

    def title(self, result: Result) -> Message:
        # Translators: a game that everyone in a channel plays at one table.
        return msg("{game}, together", game=VARIANTS[result.variant].name)

    def audience(self, context: Context, game: Game) -> Audience:
        """The table is always public. Each player steps through its review in private, at their own pace."""
        return Audience.PUBLIC if game.playing else Audience.PRIVATE

    def objection(self, game: Game, verb: str, now: int) -> Message | None:
        return next((why for verbs, why in _OBJECTIONS.items() if verb in verbs), None)

    async def check_player(self, context: Context, game: Game, verb: str) -> None:
        if too_late := await _why_too_late(context, game):
            # Chat tells the player privately, and leaves everyone's message alone. The page needs the new table.
            raise Answered(refused(too_late)) if in_chat(context) else OutOfDate(game, too_late)
        if verb == "resign" and game.playing and not await _may_end(context, game):
            text = msg(
                "Only the player who started this table, or a manager, can end it. If nobody moves, anyone can from "
                "{time}.",
                time=time_and_wait(idle_at(game)),
            )
            raise Answered(refused(text))

    async def check_undo(self, context: Context, game: Game, times: int) -> Message | None:
        moves = await context.store.shared_tables.last_moves(game.number, times)
        if all(move.player == context.player for move in moves):
            return None
        return msg("At a shared table you can undo only your own move, and only while it is the last.")

    def cost_of_leaving(self, game: Game) -> Message:
        if not game.begun:
            return NOT_BEGUN
        return msg("It ends for everyone, as a loss, with {home} of {cards} home.", **home_facts(game.result))

    async def save_shared(self, context: Context, was: Game, game: Game) -> Game:
        store = context.store
        if game.playing and game.history == was.history:
            async with store.database.transaction() as transaction:
                await store.games.note_help(game, transaction)
                await _note_turns(context, transaction, game, [Turn(context.player, TurnKind.COACH)])
            return game
        return await store.games.save(game, write=partial(_write_turn, context, was))

    async def ending(self, context: Context, game: Game) -> Note:
        table = await context.store.shared_tables.load(game.number)
        facts = home_facts(game.result) | {"moves": count_text(game.result)}
        text = lines(
            msg("🎉 **You won together in {moves}.**", **facts)
            if game.result.won
            else msg("**This table was ended with {home} of {cards} home, after {moves}.**", **facts),
            await words.record(context, table.guild, table.played_in, game.ended_at or 0) if table else NOTHING,
            await words.credits(context, game),
        )
        again = Action(msg("Another table"), f"together {game.variant.id}", Tone.PRIMARY)
        looking_back = [
            Action(msg_as("button", "Review"), f"review {game.number}"),
            Action(REPLAY, f"replay {game.number}"),
        ]
        actions = [again, *(looking_back if game.history.lines else ())]
        return Note(text, [replace(each, for_anyone=True, replaces=False) for each in actions])

    async def decorate(self, context: Context, game: Game, screen: Screen) -> Screen:
        screen = replace(screen, audience=Audience.PUBLIC)
        if game.playing:
            text = lines(await words.last_turns(context, game), screen.text)
            screen = replace(screen, text=text, actions=_controls(context, game, screen))
        elif in_chat(context):  # What one player might do next has no place on everyone's message.
            screen = replace(screen, actions=[it for it in screen.actions if isinstance(it, Action) and it.for_anyone])
        if not in_chat(context) or not (table := await context.store.shared_tables.load(game.number)):
            return screen
        # The message must look the same whoever pressed it last.
        topic = Topic(Upkeep.LIVE, self.name, game.number, game.version)
        return replace(screen, topic=topic, locale=table.locale, preferences=Preferences())


async def _why_too_late(context: Context, game: Game) -> Message:
    """If the table has changed since this command was aimed at it, says who changed it."""
    pressed, key = context.request.game_version, context.request.key
    if not (pressed.version != game.version if pressed else key in game.keys):
        return NOTHING
    if not game.playing:
        return msg("That game is over, and its result is final.")
    first = await context.store.shared_tables.last_change(game.number)
    if not first or first.player == context.player:
        # Their own typed move is being sent again because its answer was lost. Any table knows what to do then.
        return msg("That did nothing, because the table had moved on.") if pressed else NOTHING
    name = (await words.names_at(context, game, [first.player]))[first.player]
    return msg("That did nothing, because someone moved first: {name}", name=name)


async def _may_end(context: Context, game: Game) -> bool:
    if context.place.manager or context.now >= idle_at(game):
        return True
    seats = await context.store.shared_tables.participants(game.number, [context.player])
    return any(seat.is_starter for seat in seats.values())


async def _write_turn(context: Context, was: Game, transaction: Transaction, game: Game) -> None:
    await context.store.games.write(transaction, game)
    before, after = len(was.history.lines), len(game.history.lines)
    turns = [_move(context.player, game, line) for line in range(before, after)]
    if after < before:
        await context.store.shared_tables.take_back(transaction, game.number, after)
        turns = [Turn(context.player, TurnKind.UNDO)]
    await _note_turns(context, transaction, game, turns)


def _move(player: int, game: Game, line: int) -> Turn:
    """Only the reserve's and the tableau's cards count as turned up, since anyone can turn the whole stock."""
    before, after = game.history.table_after(line).view(), game.history.table_after(line + 1).view()
    return Turn(player, TurnKind.MOVE, line, before.face_down_count - after.face_down_count, after.home - before.home)


async def _note_turns(context: Context, transaction: Transaction, game: Game, turns: list[Turn]) -> None:
    tables = context.store.shared_tables
    if in_chat(context):
        await tables.seat(transaction, game.number, context.player, context.request.names, context.now)
        await tables.look_at(transaction, game.number, context.now + CHECK_AFTER_MS)
    else:
        await tables.look_by(transaction, game.number, context.now + BETWEEN_EDITS_MS)
    for turn in turns:
        await tables.add_turn(transaction, game.number, turn, context.now)


def _controls(context: Context, game: Game, screen: Screen) -> list[Control]:
    """The usual table's controls, without those that are about one player's own games."""
    kept: list[Control] = []
    for action in screen.actions:
        if not isinstance(action, Action) or action.role not in (Role.MAIN, Role.MORE, Role.ELSEWHERE):
            kept.append(action)
        elif action.role is Role.ELSEWHERE and action.command.startswith("touch"):
            kept.append(replace(action, command=action.command.replace("touch", "touchshared")))
        elif action.command == "redo":
            kept.append(action)
        elif action.role is Role.MAIN and action.command == END.command:  # The table is stuck.
            kept.append(END)
    elsewhere = Action(msg("Bring the table to the bottom"), "together") if in_chat(context) else BACK_TO_GAME
    menu = [elsewhere, Action(RULES, f"rules {game.variant.id}"), END]
    return [*kept, *(replace(each, role=Role.MORE) for each in menu)]


TOGETHER = Together("together")
