"""What stands for a player who has deleted their data, where forgetting them would be unfair to others."""

import asyncio
import hashlib

_ROUNDS = 5000  # a few milliseconds to check one id, and centuries to try them all


async def player_hash(player: int, purpose: str) -> str:
    """Marks for different purposes can't be matched with each other."""
    return (
        await asyncio.to_thread(hashlib.pbkdf2_hmac, "sha256", str(player).encode(), purpose.encode(), _ROUNDS)
    ).hex()
