"""How much work a search may do."""

import math
from typing import NamedTuple


class Limit(NamedTuple):
    """`Limit(positions=5_000)` gives the same answer on every machine. `Limit(seconds=1)` gives it on time."""

    positions: float = math.inf
    seconds: float = math.inf  # of the calling thread's CPU time
