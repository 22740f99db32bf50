"""Ordinary games: dealing one, switching between them, restarting and resigning."""
