"""The languages that messages can be put into."""

import os
import re
from functools import cache
from gettext import NullTranslations, translation
from locale import getlocale, normalize
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")
# Each has a catalogue under LOCALES, English aside, and is named as it names itself.
LANGUAGES = {
    ENGLISH: "English",
    "es": "Español",
    "pt-BR": "Português (Brasil)",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
}

_BY_LANGUAGE = {locale.partition("-")[0]: locale for locale in LANGUAGES}


def nearest_locale(wanted: str) -> str:
    """
    >>> [nearest_locale(each) for each in ("es-419", "pt-br", "de_AT.UTF-8", "ja")]
    ['es', 'pt-BR', 'de', 'en']
    """
    return _BY_LANGUAGE.get(re.split("[-_.@:]", wanted.lower())[0], ENGLISH)


def system_locale() -> str:
    """From the variables that gettext reads, or else from the operating system, as on Windows."""
    named = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return nearest_locale(named or normalize((getlocale()[0] or "").partition("_")[0]))


@cache
def catalogue_for(locale: str) -> NullTranslations:
    """A locale with no catalogue gets English."""
    return translation("messages", LOCALES, [locale.replace("-", "_")], fallback=True)
