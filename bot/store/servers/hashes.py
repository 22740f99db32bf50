"""A hash that stands for a player who has deleted their data, where forgetting them would be unfair to others."""

import asyncio
import hashlib

_ROUNDS = 5000  # Checking one id takes a few milliseconds, and trying every possible id would take centuries.


async def player_hash(player: int, purpose: str) -> str:
    """The hashes of one player for different purposes can't be matched with each other."""
    return (
        await asyncio.to_thread(hashlib.pbkdf2_hmac, "sha256", str(player).encode(), purpose.encode(), _ROUNDS)
    ).hex()
