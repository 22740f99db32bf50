"""A server's leaderboards: today's daily, the weekly league, the best wins and puzzle ratings."""
