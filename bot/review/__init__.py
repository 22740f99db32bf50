"""Looks back over a finished game. It replays real tables, but judges each choice only by what could be seen."""
