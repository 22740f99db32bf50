"""The language of those who were here last, for when the database can't be asked or must be spared."""

import math

from bot.play.recent import Recent
from bot.preferences import Preferences
from bot.text.catalogues import nearest_locale

_MOST_PLAYERS = 10_000


class KnownLanguages:
    def __init__(self) -> None:
        self._preferences: Recent[int, Preferences] = Recent(math.inf, _MOST_PLAYERS)

    def note(self, player: int, preferences: Preferences) -> None:
        self._preferences.pop(player)
        if preferences.chose_language or preferences.last_locale:
            self._preferences.put(player, preferences)

    def locale(self, player: int, of_request: str) -> str:
        known = self._preferences.get(player)
        return known.locale(of_request) if known else nearest_locale(of_request)
