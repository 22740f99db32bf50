"""Pins the move generator: how many lines of 1, 2, 3… moves lead on from each recorded position."""

import pytest

from bot.engine.position import read_position, write_position
from tests.samples import records

POSITIONS = records("perft")


def line_counts(table, depth):
    counts, tables = [], [table]
    for _ in range(depth - 1):
        tables = [each.play(move) for each in tables for move in each.legal_moves()]
        counts.append(len(tables))
    return [*counts, sum(len(each.legal_moves()) for each in tables)]


@pytest.mark.parametrize("variant", dict.fromkeys(record["position"].split()[0] for record in POSITIONS))
def test_as_many_lines_lead_on_as_were_recorded(variant):
    for record in POSITIONS:
        if record["position"].split()[0] == variant:
            table = read_position(record["position"])
            assert write_position(table) == record["position"]
            assert line_counts(table, len(record["lines"])) == record["lines"], record["position"]
