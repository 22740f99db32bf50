"""Worker processes for anything that would keep the event loop waiting."""
