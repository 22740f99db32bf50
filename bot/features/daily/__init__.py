"""The daily deal: one ranked attempt a day, past dailies, par's game, sharing, and each server's daily post."""
