"""What a button or menu carries. All of its state is here, so it works after any restart. The format is permanent."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.play.screens import GameVersion

ANYONE = 0
_FORMAT = re.compile(r"c1:([trn]):([0-9]+):([0-9]+):([0-9]+):([0-9]+):(.*)")


class Destination(StrEnum):
    """Where the answer to a press goes."""

    TABLE = "t"  # The same game's table replaces the pressed table. Any other answer is a new message.
    REPLACE = "r"
    NEW = "n"


class CustomId(NamedTuple):
    destination: Destination
    owner: int
    game_version: GameVersion | None
    position: int  # keeps two controls with the same command distinct
    # A menu has none, because its options hold the commands. Even with the largest ids, 50 characters fit.
    command: str

    def __str__(self) -> str:
        game, version = self.game_version or (0, 0)
        return f"c1:{self.destination}:{self.owner}:{game}:{version}:{self.position}:{self.command}"


def read_custom_id(text: str) -> CustomId | None:
    match = _FORMAT.fullmatch(text)
    if not match:
        return None
    owner, game, version, position = map(int, match.groups()[1:5])
    return CustomId(Destination(match[1]), owner, GameVersion(game, version) if game else None, position, match[6])
