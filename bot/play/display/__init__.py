"""The screen that shows a game: its text, its controls, and the completions for typing."""
