"""What this feature offers."""

from bot.features.account.mydata import mydata
from bot.features.account.settings import settings
from bot.features.account.touch import touch
from bot.play.features import Feature

FEATURE = Feature(
    commands={"settings": settings, "mydata": mydata, "touch": touch},
    chat_only=["mydata", "touch"],
)
