"""Canfield solitaire for Discord and the terminal."""
