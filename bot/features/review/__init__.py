"""Looking back on a finished game, and playing on from its positions."""
