"""Translatable messages, and the catalogues that put them into a reader's language."""
