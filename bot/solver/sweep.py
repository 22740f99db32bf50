"""A best-first search that ends only when it has won or has tried everything."""

from collections.abc import Generator
from heapq import heappop, heappush
from typing import Any

from bot.solver.position import Position, is_won, layout, reach_mask
from bot.solver.steps import Mover, Step, after


def sweep(mover: Mover, start: Position) -> Generator[None, None, list[Step] | None]:
    met: dict[bytes, int] = {}
    queue: list[tuple[int, int, Position, Any]] = [(0, 0, start, None)]
    count = 0
    while queue:
        _, _, position, trail = heappop(queue)
        if is_won(position):
            line = []
            while trail:
                step, trail = trail
                line.append(step)
            return line[::-1]
        safe = mover.safe_step(position)
        for step in [safe] if safe else mover.steps(position):
            child = after(position, step)
            key, reach = layout(child), reach_mask(len(child[2]), child[3], mover.variant.draw)
            if reach & ~met.get(key, 0):
                met[key] = reach | met.get(key, 0)
                count -= 1
                left = 6 * len(child[1]) + 2 * len(child[2]) + sum(map(len, child[0]))
                heappush(queue, (left, count, child, (step, trail)))
        yield
    return None
