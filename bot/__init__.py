"""Canfield solitaire for Discord and the terminal. `bot.api` is the game as a library."""

from bot import aliases

aliases.install()
