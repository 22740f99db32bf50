"""Asking for a puzzle, and what can be done about the one on show. Its rules are in modes/puzzle.py."""
