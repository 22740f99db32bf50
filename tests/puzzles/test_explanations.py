import re

from bot.api import Game
from bot.engine.position import write_position
from bot.puzzles.explanations import why_it_works
from bot.puzzles.puzzle import read_puzzle
from bot.puzzles.supply import shipped


def test_a_wins_answer_gives_its_point_and_a_tempting_move_that_really_loses():
    for entry in [entry for entry in shipped() if "win" in entry.tags][::40]:
        puzzle = read_puzzle(entry.text)
        answer = why_it_works(puzzle)
        assert answer.startswith("The point is to ")
        game = Game(position=write_position(puzzle.table))
        game.play(re.search(r"The tempting move is \*\*(.+?)\*\*", answer)[1])
        assert game.solve(seconds=20).verdict == "unwinnable"
