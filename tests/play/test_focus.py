import json
from dataclasses import replace

from bot.engine.moves import DRAW
from bot.play.features import all_modes
from bot.play.tables.mode import Mode, Stop
from bot.store.records import Status
from tests.rigs.world import actions_of


async def test_under_a_review_moves_play_nothing_and_table_goes_back(world, player):
    await player.lose()
    await player.say("new", "review 1")
    world.restart()
    assert not (await player.say("draw")).ok
    assert (await player.say("table", "draw")).board.view.waste_count == 3


async def test_a_press_turns_typed_commands_to_its_table(player):
    first = await player.say("new")
    await player.say("new quadruple", "lesson")
    await player.press(first, "Draw")
    assert (await player.say("draw")).board.view.stock_count == 28


async def test_a_slow_answer_takes_the_focus_when_it_arrives(world, player):
    await player.say("new CHZR-MHW4-F89D")
    world.solvers.meanwhile = lambda: player.say("new quadruple")
    await player.say("hint")
    assert (await player.say("draw")).board.view.variant.id == "canfield"


async def test_a_slow_answer_saves_nothing_for_a_player_who_has_been_deleted(world, player):
    await player.lose()
    world.solvers.meanwhile = lambda: player.say("mydata delete", "yes")
    await player.say("review 1")
    assert not any((await world.store.players.raw(player.id)).values())


async def test_a_hint_is_dropped_if_its_game_has_ended_meanwhile(world, player):
    await player.say("new CHZR-MHW4-F89D", "draw")
    world.solvers.meanwhile = lambda: player.say("resign", "yes")
    screen = await player.say("hint")
    assert "moved on while I was thinking" in screen.text
    assert not any(action.label.startswith("💡") for action in actions_of(screen))
    assert not (await player.game()).helped


async def test_a_save_that_was_loaded_before_help_keeps_the_assisted_mark(world, player):
    await player.say("new", "draw")
    stale = await player.game()
    await world.store.games.note_help(replace(stale, helped=True))
    await world.store.games.save(replace(stale, history=stale.history.play([DRAW])))
    assert (await player.game()).result.assisted


async def test_games_without_a_move_are_not_kept(player):
    await player.say("new", "draw", "new", "yes", *["new"] * 5, "resign", "yes", "new", "restart", "yes")
    games = json.loads(await player.export())["games"]
    assert [(game["moves"], game["status"]) for game in games] == [(1, "abandoned"), (0, "playing")]


async def test_a_mode_decides_when_a_game_is_over_and_what_is_recorded_with_it(world, player, monkeypatch):
    class FirstDraw(Mode):
        async def check_moves(self, context, game, moves):
            return Stop(moves.index(DRAW) + 1, Status.WON) if DRAW in moves else None

        async def save_end(self, context, transaction, game):
            await super().save_end(context, transaction, game)
            if failing:
                raise RuntimeError

    monkeypatch.setitem(all_modes(), "practice", FirstDraw("practice"))
    failing = True
    assert not (await player.say("new CHZR-MHW4-F89D", "draw")).ok
    assert not (await player.game()).begun  # one transaction
    failing = False
    assert (await player.say("draw")).board.status is Status.WON
