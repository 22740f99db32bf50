"""Playing the puzzle on show, with its solution known."""

from bot.engine.history import write_line
from bot.puzzles.judging import State, judge
from bot.puzzles.puzzle import read_puzzle
from bot.puzzles.rating import STARTER_RATINGS
from bot.puzzles.supply import shipped


async def puzzle_on(player, screen):
    if "sprint" in screen.details:
        return next(read_puzzle(entry.text) for entry in shipped() if entry.id == facts(screen)["id"])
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


async def solve_by_buttons(player, screen):
    """With a restart before each press."""
    left = (await puzzle_on(player, screen)).line
    while left:
        offer = next(offer for offer in screen.board.moves if offer.moves == left[: len(offer.moves)])
        player.world.restart()
        screen, left = await player.press(screen, offer.label), left[len(offer.moves) :]
    return screen


async def past_the_starters(player):
    for _ in STARTER_RATINGS:
        screen = await solve(player, await player.say("puzzle"))
    return facts(screen)["your_rating"]
