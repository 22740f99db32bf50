"""The command line: settings, start-up and wiring."""

from bot.cli.app import main

__all__ = ["main"]
