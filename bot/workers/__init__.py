"""Threads for searches, replays and anything else that would keep the event loop waiting."""
