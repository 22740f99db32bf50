"""Every verb, by slash, button and text: what a bystander sees of a player who keeps to themselves."""

import re

import discord
import pytest

from bot.chat.custom_ids import CustomId, Destination
from bot.chat.markup import words
from bot.engine.variants import CANFIELD
from bot.features.learn.rules import rules_text
from bot.notation.verbs import VERBS, OptionType
from tests.rigs.room import button, controls
from tests.samples import chained, first_win

# Cards, deal codes, results and records.
TELLING = re.compile(r"[♣♦♥♠]|\w{4}-\w{4}-\w{4}|\d+ moves?|\d+ of \d+ home|[Ww]on\b|[Ss]treak: ")
RULES = words(rules_text(CANFIELD), "en")  # They name cards as examples, the same for everyone.
COACHS_SHARES = re.compile(r"· \d+% won$|^“Won” is how many random deals the coach wins", re.MULTILINE)  # likewise
EXAMPLES = {"move": {"moves": "t1 t1"}, "mydata": {"action": "export"}, "try": {"player": 1, "game": 1, "version": 1}}
# Posting is the whole point of these.
MEANT_FOR_OTHERS = {"share", "race"}


def uses():
    for verb in sorted(VERBS.values(), key=lambda verb: verb.name == "lesson"):  # which would take later moves
        numbers = {option.name: 1 for option in verb.options if option.required and option.kind is OptionType.NUMBER}
        if verb.name not in MEANT_FOR_OTHERS:
            yield verb, numbers | EXAMPLES.get(verb.name, {})


def typed(verb, options):
    return " ".join([verb.name, *map(str, options.values())])


def told_to_bystanders(room):
    return [
        post.content
        for post in room.posts()
        if TELLING.search(
            " ".join(
                [
                    COACHS_SHARES.sub("", post.content.replace(RULES, "")),
                    *(each.get("label", "") for each in controls(post)),
                ]
            )
        )
        or any(file.filename not in ("rules.png", "lesson.png") for file in post.attachments)
    ]


async def by_slash(room, verb, options):
    if verb.slash:
        name = typed(verb, options) if verb.name == "mydata" else verb.name
        await room.player.slash(room.channel, name, **({} if verb.name == "mydata" else options))


async def by_text(room, verb, options):
    await room.say(typed(verb, options))


async def by_button(room, verb, options):
    """As if a public message from before the player went private had offered it."""
    control = CustomId(Destination.REPLACE, room.player.id, None, 0, typed(verb, options))
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=str(control)))
    view.stop()
    await room.env.bot.get_channel(room.channel.id).send("An old offer", view=view)
    await room.press(room.posts()[-1], "Old")


@pytest.mark.slow
@pytest.mark.parametrize("use", [by_slash, by_text, by_button])
async def test_a_private_unlisted_player_shows_nothing(room, use):
    player = room.world.player(room.player.id, room.guild.id)
    await player.say("settings tables private leaderboards off")
    await player.lose()
    for verb, options in uses():
        if not (await player.game()).playing:
            await player.say("new", "draw")
        await use(room, verb, options)
        assert told_to_bystanders(room) == [], verb.name


async def test_the_check_can_fail(room):
    await room.slash("new")
    assert told_to_bystanders(room)


async def test_going_public_again_takes_effect_for_someone_who_only_presses(room):
    await room.slash("settings", tables="private")
    table = await room.slash("new")
    await room.slash("settings", tables="public")
    await room.press(table, "Draw")
    (public,) = room.posts()
    assert "Drew" in public.content


async def test_new_game_under_a_finished_daily_is_public(room):
    await room.slash("daily")
    await room.slash("draw")
    ended = (await room.press(await room.slash("resign"), "Yes")).response
    await room.press(ended, "New game")
    (public,) = room.posts()
    assert "0 card moves" in public.content


async def test_new_game_leaves_the_result_and_its_challenge(room):
    await room.slash("new")
    for line in chained(first_win("canfield")["line"]):
        won = await room.slash("move", moves=line)
    await room.press(won, "New game")
    result, table = room.posts()
    assert ("won in" in result.content, "0 card moves" in table.content) == (True, True)
    assert button(result, "Try my deal")


async def test_deleting_takes_the_last_table_down(room):
    await room.slash("new")
    await room.press(await room.slash("mydata delete"), "Yes")
    assert room.posts() == []


async def test_a_refusal_names_no_card_of_a_private_table(room):
    await room.world.player(room.player.id).say("settings tables private", "new CHZR-MHW4-F89D", "draw x12")
    for move in ("t1 t3", "r t1", "w f", "t2 as", "6d", "draw, t1 t3", "s 9d t1", "t1 3d, zz"):
        await room.say(move)
        assert told_to_bystanders(room) == [], move
