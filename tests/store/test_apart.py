"""What is saved for one player, or one server, is never taken for another's."""

from bot.preferences import Names
from bot.store.messages import LiveTable
from bot.store.records import Question
from bot.store.servers.settings import KEPT_MS
from bot.store.store import open_store
from tests.rigs.world import GUILD, NOON


async def test_questions_and_tables_belong_to_their_player(world):
    players = world.store.players
    for player in (6, 8):
        await players.ask(player, Question(player, "resign", 1, 1, 0))
        await world.store.messages.swap_live_table(player, 100, LiveTable(player, 1, False))
    assert (await players.question(7), await world.store.messages.live_tables(7)) == (None, {})
    assert (await players.question(8)).id == 8
    assert await world.store.messages.live_tables(6) == {100: LiveTable(6, 1, False)}


async def test_a_button_from_deleted_data_plays_nothing_in_a_later_game(player):
    versions = set()
    for _ in range(3):
        versions.add((await player.say("new")).game_version.version)
        await player.say("mydata delete", "yes")
    assert len(versions) == 3


async def test_other_players_are_shown_by_their_saved_names(world, player):
    owner = await player.win()
    friend = world.player(8)
    await friend.press(owner, "Try my deal")
    await friend.say("draw", "resign", "yes", names=Names("account", "Nickname"))
    assert "Nickname" in (await player.say("compare 1")).text


async def test_another_processs_change_of_settings_is_seen_after_a_while(world, address):
    servers = world.store.servers
    await servers.change(GUILD, locale="en")
    await servers.recent(GUILD, NOON)
    async with open_store(address) as other:
        await other.servers.change(GUILD, locale="de")
    assert [(await servers.recent(GUILD, NOON + wait)).locale for wait in (KEPT_MS - 1, KEPT_MS)] == ["en", "de"]
