"""Help with a game, and looking back on one."""
