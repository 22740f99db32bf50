"""Making text show in Discord as it was meant."""

import re
import unicodedata

from bot.text.messages import translate
from bot.text.placeholders import Channel, Link, Moment, Name, Token

_TIMESTAMPS = {"time": "<t:{0}:t>", "date and time": "<t:{0}:f>", "time and wait": "<t:{0}:t> (<t:{0}:R>)"}
_BLACK_SUIT = re.compile("([♣♠])[\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}]?")
_ACTIVE = re.compile(r"[\\*_~`|<>\[\]():./#@-]")
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # part of emoji, and of some scripts' spelling


def legible(text: str) -> str:
    """Keep ♣ and ♠ in the colour of the text. Discord would draw them as emoji, which vanish on the dark theme."""
    return _BLACK_SUIT.sub("\\1\N{VARIATION SELECTOR-15}", text)


def write(token: Token) -> str:
    match token:
        case Moment(milliseconds, style):  # Discord shows it in each reader's own time
            return _TIMESTAMPS[style].format(milliseconds // 1000)
        case Name(player, text):
            # A mention stands in only for an unknown name. It never pings, but some clients show it as a bare id.
            return escape(text) or f"<@{player}>"
        case Channel(channel):
            return f"<#{channel}>"
        case Link(address):
            return f"<{address}>"  # with no preview


def words(text: str, locale: str) -> str:
    return legible(translate(text, locale, write))


def escape(name: str) -> str:
    """Make a name plain text, so that it can't act as Markdown, a link, a mention or an emoji, or break or reverse its
    line.
    """
    kept = "".join(each for each in name if unicodedata.category(each) not in ("Cc", "Cf") or each in _JOINERS)
    return _ACTIVE.sub(r"\\\g<0>", " ".join(kept.split())).replace("@", "@\N{ZERO WIDTH SPACE}")
