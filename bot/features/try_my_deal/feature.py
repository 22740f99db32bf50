"""What this feature offers."""

from bot.features.try_my_deal.news import news_of_tries
from bot.features.try_my_deal.try_my_deal import compare, offer_deal, try_deal
from bot.play.features import Feature

FEATURE = Feature(
    commands={"try": try_deal, "compare": compare},
    chat_only=["try"],
    after_game=offer_deal,
    news=news_of_tries,
)
