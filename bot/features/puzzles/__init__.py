"""Rated puzzles, the daily puzzle, and a player's own mistakes as puzzles."""
