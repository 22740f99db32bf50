"""Races: several players get the same deal at once, and the first to win takes it."""
