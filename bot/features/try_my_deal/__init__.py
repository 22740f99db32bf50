"""Playing the cards of someone else's finished game, and comparing the results."""
