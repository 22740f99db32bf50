"""What this feature offers."""

from bot.features.contests.jobs import ContestMessages, DropSpentRaces
from bot.features.contests.message import note_posted
from bot.features.contests.mode import CHALLENGE, RACE
from bot.features.contests.news import news_of_tries
from bot.features.contests.race import race, racing, refuse_a_copy
from bot.features.contests.side_panel import side_panel
from bot.features.contests.try_my_deal import compare, offer_deal, try_deal
from bot.play.context import Context
from bot.play.features import Feature
from bot.text.messages import msg


async def _before_deletion(context: Context) -> bool:
    await context.store.races.before_forgetting(context.player, context.now)
    return await context.store.tries.before_forgetting(context.player)


FEATURE = Feature(
    commands={"race": race, "racing": racing, "try": try_deal, "compare": compare},
    modes=[RACE, CHALLENGE],
    jobs=[ContestMessages, DropSpentRaces],
    # The page can't tell whether a player is still in a server, so whatever involves its members is left to chat.
    chat_only=["race", "racing join", "racing rematch", "try"],
    live_messages={"race": note_posted},
    after_game=offer_deal,
    news=news_of_tries,
    side_panel=side_panel,
    before_practice=refuse_a_copy,
    before_deletion=_before_deletion,
    hash_notice=msg("How often you tried a friend's deal stays with it, as a mark that doesn't say who you are."),
)
