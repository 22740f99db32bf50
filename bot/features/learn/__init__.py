"""The way in: /help, a first table, the next good thing after a game, the rules and the lesson."""
