"""The touch table: a page with cards to tap and drag, and the server behind it."""
