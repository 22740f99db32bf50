"""A player that sees no face-down card, and reviews made with it. docs/coach.md explains how."""
