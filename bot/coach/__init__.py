"""A player that sees no face-down card, and explains its plans. docs/coach.md explains how."""
