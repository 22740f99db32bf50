"""The language of those who were here last, for when the database can't be asked or must be spared."""

from cachetools import LRUCache

from bot.preferences import Preferences

_MOST_PLAYERS = 10_000


class KnownLanguages:
    def __init__(self) -> None:
        self._preferences: LRUCache[int, Preferences] = LRUCache(_MOST_PLAYERS)

    def note(self, player: int, preferences: Preferences) -> None:
        if preferences.chose_language or preferences.last_locale:
            self._preferences[player] = preferences
        else:
            self._preferences.pop(player, None)

    def locale(self, player: int, of_request: str) -> str:
        return self._preferences.get(player, Preferences()).locale(of_request)
