"""Contests: several people play the same cards, and their results are ranked.

- In a race they play at once, and the first to win takes it.
- In a challenge two players have a day, and the lower count wins. It is saved as a race that starts when it is sent.
- In Try my deal, anyone plays the cards of a finished game, as often as they like.
"""
