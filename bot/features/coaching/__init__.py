"""Help during a game: the coach's plan, a hint, and a check that it can still be won."""
