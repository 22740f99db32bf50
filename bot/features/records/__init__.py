"""A player's past games and figures."""
