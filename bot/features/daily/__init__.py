"""The daily deal: one ranked attempt a day, par's game, sharing a result, and each server's daily post."""
