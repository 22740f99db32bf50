"""Canfield solitaire for Discord and the terminal. `bot.api` is the game as a library."""
