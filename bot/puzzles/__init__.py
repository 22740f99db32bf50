"""Puzzles: finding them in real games, and judging a try at one."""
