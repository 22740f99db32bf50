import json

from bot.days import DAY_MS
from bot.play.screens import Audience


async def test_undo_and_restart_go_back_to_the_chosen_position_beside_a_running_game(world, player):
    await player.lose(moves="draw x5")
    await player.say("new", "draw")
    chosen = (await player.say("explore 1 4")).board.view
    assert chosen.waste_count == 9
    assert (await player.say("draw", "draw", "undo 9")).board.view == chosen
    assert not (await player.say("undo")).ok
    world.restart()
    assert (await player.say("draw", "restart", "yes")).board.view == chosen
    assert (await player.say("draw", "resign", "yes", "again")).board.view == chosen
    assert (await player.say("resume canfield")).board.view.waste_count == 3


async def test_a_trial_of_todays_daily_is_as_secret_as_the_daily(world, player):
    await player.lose(start="daily", moves="draw x2")
    for lines in (["explore 1 2"], ["draw", "restart", "yes"], ["draw", "resign", "yes"], ["again"]):
        screen = await player.say(*lines)
        assert (screen.audience, "CODE-" in screen.text) == (Audience.SEALED, False), lines
    assert {game.get("position") for game in json.loads(await player.export())["games"]} == {None}
    world.now += DAY_MS
    assert (await player.say("resign", "yes")).audience is Audience.PUBLIC
    assert json.loads(await player.export())["games"][1]["position"].startswith("canfield ")
