"""With `stock:hidden`, nothing that the bot offers names a card that isn't face up on the table."""

import re

import pytest

from tests.rigs.world import labels_of

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)


@pytest.mark.parametrize("setting", ["shown", "hidden"])
async def test_buttons_menus_suggestions_and_the_terminal(world, player, setting):
    screen = await player.say(f"settings stock {setting}", "new CHZR-MHW4-F89D", "draw x12")
    view = screen.board.view
    face_up = {
        *view.waste,
        view.reserve_top,
        *view.foundation_tops(),
        *(card for pile in view.tableau for card in pile),
    }
    chains = [f"draw x{draws}, " for draws in range(1, 13)]
    suggestions = [
        [each.name for typed in group for each in await world.service.suggest_moves(player.request(), typed)]
        for group in ([""], chains)
    ]
    for offered in (labels_of(screen), *suggestions, [offer.command for offer in screen.board.moves]):
        named = set(re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", " ".join(offered)))
        assert bool(named - set(map(str, face_up))) == (setting == "shown"), offered
