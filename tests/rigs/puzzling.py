"""Playing the puzzle on show, with its solution known."""

from bot.engine.history import write_line
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import read_puzzle


async def puzzle_on(player, screen):
    return read_puzzle((await player.world.store.puzzles.attempt(player.id, facts(screen)["id"])).text)


def facts(screen):
    return screen.details["puzzle"]


def first_moves(puzzle, screen, state):
    return [offer for offer in screen.board.moves if judge(puzzle, (), offer.moves).state is state]


async def solve(player, screen):
    return await player.say(write_line((await puzzle_on(player, screen)).line))


async def miss(player, screen):
    return await player.say(first_moves(await puzzle_on(player, screen), screen, State.MISSED)[0].command)


async def begin(player, screen):
    return await player.say(first_moves(await puzzle_on(player, screen), screen, State.OPEN)[0].command)
