"""Saved games and players, in SQLite or PostgreSQL."""
