"""Presses in a win by the plain player, using only the controls that the bot offers.

At each table it takes the control that makes the most moves it would have made itself, or Finish if that is offered.
A menu entry counts as two presses: one opens the menu.
"""

import random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import report, seeded_deals
from bot.chat.rows import rows_of
from bot.engine.table import Table
from bot.engine.variants import CANFIELD, QUADRUPLE
from bot.notation.commands import Line
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.play.screens import Menu
from bot.store.store import open_store
from tests.rigs.plain import best_moves, play_plainly
from tests.rigs.world import World

GOALS = {CANFIELD: (100, 47), QUADRUPLE: (40, 127)}  # wins to play, and the most presses in the median one


def plain_moves_made(table, command):
    """How many moves this command makes; 0 if the plain player wouldn't have made them all."""
    line = parse(command)
    if not isinstance(line, Line):
        return 0
    done = perform(table, line)
    if command == "finish":
        return len(done.moves)
    for move in done.moves:
        if move not in best_moves(table.view()):
            return 0
        table = table.play(move)
    return len(done.moves)


def best_control(table, reply):
    """(moves made, presses needed, command)."""
    options = [
        (plain_moves_made(table, choice.command), 2 if isinstance(row, Menu) else 1, choice.command)
        for row in rows_of(reply)
        for choice in (row.actions if isinstance(row, Menu) else row)
        if choice.enabled
    ]
    return max(options, key=lambda option: (option[0] / option[1], -option[1]))


async def presses_to_win(player, deal):
    """(presses, moves), or None if the game is lost."""
    player.world.dealer.stack(deal)
    reply, presses, met = await player.say(f"new {deal.variant.id}"), 0, set()
    while not (history := (await player.game()).history).table.won:
        moves, cost, command = best_control(history.table, reply)
        if not moves or history.table in met:
            return None
        met.add(history.table)
        reply, presses = await player.say(command, game_version=reply.game_version), presses + cost
    return presses, history.move_count


async def run():
    with TemporaryDirectory() as folder:
        async with open_store(f"{folder}/presses.db") as store:
            world = World(store)
            for variant, (wanted, most) in GOALS.items():
                wins, deals = [], enumerate(seeded_deals(variant, "presses"), 1)
                while len(wins) < wanted:
                    number, deal = next(deals)
                    start = Table.deal(variant, deal.deck)
                    if start.play_all(play_plainly(start, random.Random(number))).won:
                        wins += filter(None, [await presses_to_win(world.player(number), deal)])
                presses, moves = zip(*wins, strict=True)
                detail = f"{wanted} wins in {number} deals, of a median {median(moves):.0f} moves"
                report(f"{variant.id}: median presses in a win", median(presses), at_most=most, detail=detail)
