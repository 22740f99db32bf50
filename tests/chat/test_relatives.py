"""Klondike, and a game with limited passes, in a simulated server."""

from tests.features.games.test_relatives import easy_deal, winning_steps
from tests.rigs.room import button, controls
from tests.samples import chained


async def test_klondike_is_chosen_and_won_by_buttons_slash_commands_and_typing_across_a_restart(room):
    room.world.dealer.stack(easy_deal("klondike"))
    choice = await room.slash("move", moves="variants")
    await room.press(choice, "Deal Klondike")
    steps = winning_steps("klondike")
    for step in steps[: steps.index("draw")]:
        await room.slash("move", moves=step)
    await room.restart()
    await room.press(room.posts()[-1], "Draw")
    for line in chained(steps[steps.index("draw") + 1 :], 50):
        await room.say(line)
    assert "You won" in room.posts()[-1].content


async def test_the_last_pass_is_named_on_its_button_and_then_draw_is_off(room):
    await room.slash("new", variant="rainfall")
    await room.slash("draw", times=68)
    await room.restart()
    await room.press(room.posts()[-1], "Draw (last pass)")
    assert "This is the last pass, with 33 cards left" in room.posts()[-1].content
    (table,) = await room.say("draw x33")
    assert button(table, "Draw")["disabled"]
    assert "last pass" in (await room.slash("draw")).content
    assert all("Look through" not in control.get("label", "") for control in controls(table))
