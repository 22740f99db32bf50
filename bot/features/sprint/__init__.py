"""Sprint: as many puzzles as a player can solve in three minutes."""
