"""What can go wrong with saved data."""


class StoreUnavailable(Exception):
    """The database can't be used right now: locked, full, read-only or unreachable. The message is for the host."""


class UnusableDatabase(Exception):
    """The database or its address needs the host's attention; trying again won't help."""


class StoreNeedsFixing(StoreUnavailable, UnusableDatabase):
    """A read-only file, for example. It stops a bot that is starting; a running bot waits for it to be mended."""


class StoreLocked(StoreUnavailable):
    """Another connection held a lock for too long."""


class MaybeSaved(StoreUnavailable):
    """The server was lost while it was committing, so the change may have been saved or not."""


class Conflict(Exception):
    """Another command changed the same game first. Nothing was written."""


class DamagedGame(Exception):
    """A saved game whose deck and log no longer replay."""

    def __init__(self, player: int, number: int) -> None:
        super().__init__(f"game {number} of player {player} can't be read")
        self.player = player
        self.number = number
