"""A simulation of ratings: made-up players of known strength take puzzles, chosen and rated as the bot does it."""

import random
from typing import NamedTuple

from bot.glicko import Rating, after_try, untried
from bot.puzzles.supply import in_turn, nearest, shortlist, starters, wish_for

FIRST_RATING_ERROR = 150  # the standard deviation of a puzzle's true rating about its first


class Career(NamedTuple):
    truth: float
    ratings: list  # after each puzzle
    solved: list


def careers(truths, puzzles, seed):
    """One player after another, so that the puzzles' ratings carry over."""
    rng, tried = random.Random(seed), {}
    for truth in truths:
        player, had, career = Rating(), set(), Career(truth, [], [])
        for number in range(puzzles):
            fair, anything = player.fair_puzzle, wish_for(None)
            wish = in_turn(anything.variant, number, fair, had, other_games=True)
            entries = (
                rng.sample(first, 1) if (first := starters(anything, number, had)) else shortlist(fair, wish, had, rng)
            )
            now = {entry.id: tried[entry.id].value for entry in entries if entry.id in tried}
            entry = nearest(entries, player.fair_puzzle, now)
            hardness = random.Random(entry.id).gauss(entry.rating, FIRST_RATING_ERROR)
            solved = rng.random() < 1 / (1 + 10 ** ((hardness - truth) / 400))
            player, tried[entry.id] = after_try(player, tried.get(entry.id) or untried(entry.rating), solved)
            had.add(entry.id)
            career.ratings.append(player.value)
            career.solved.append(solved)
        yield career
