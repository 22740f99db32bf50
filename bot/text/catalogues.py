"""The languages that messages can be put into."""

from functools import cache
from gettext import NullTranslations, translation
from pathlib import Path

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")


@cache
def catalogue_for(locale: str) -> NullTranslations:
    """A locale with no catalogue gets English."""
    return translation("messages", LOCALES, [locale.replace("-", "_")], fallback=True)
