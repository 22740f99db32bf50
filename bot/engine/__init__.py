"""The rules of the game: pure, and standard library only."""
