"""What this feature offers."""

from bot.features.try_my_deal.news import news_of_tries
from bot.features.try_my_deal.try_my_deal import compare, try_deal
from bot.play.features import Feature

FEATURE = Feature(
    commands={"try": try_deal, "compare": compare},
    chat_only=["try"],
    news=news_of_tries,
)
