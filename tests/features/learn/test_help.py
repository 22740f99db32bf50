import re

import pytest

from bot.engine.variants import VARIANTS
from bot.notation.verbs import VERBS
from tests.rigs.world import action_in


async def test_learn_is_five_things_and_every_command_is_behind_it(player):
    reply = await player.press(await player.say("help"), "Learn")
    assert re.findall(r"^(\d)\. ", reply.text, re.MULTILINE) == list("12345")
    pages = [await player.press(reply, "All commands")]
    while action_in(pages[-1], "Next page").enabled:
        pages.append(await player.press(pages[-1], "Next page"))
    listed = re.findall(r"^`/(?:move )?([a-z]+)` ", "\n".join(page.text for page in pages), re.MULTILINE)
    assert sorted(listed) == sorted(verb.name for verb in VERBS.values() if verb.listed)


@pytest.mark.parametrize("variant", VARIANTS)
async def test_rules_have_a_labelled_picture_unless_the_player_wants_text(player, variant):
    reply = await player.say(f"rules {variant}")
    assert (await player.file(reply)).data.startswith(b"\x89PNG")
    assert ("Reserve: the top card plays" in reply.figure.description) == (not variant.startswith("klondike"))
    assert await player.file(await player.say("settings display:text", f"rules {variant}")) is None
