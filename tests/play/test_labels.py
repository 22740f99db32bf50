from dataclasses import replace

import pytest

from bot.engine.moves import DRAW
from bot.notation.commands import Line
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.notation.verbs import VERBS
from bot.play import routing
from bot.play.screens import Screen
from bot.preferences import Names
from bot.text.messages import NOTHING, translate
from tests.rigs.world import World, actions_of, labels_of

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)
NEW = "new CHZR-MHW4-F89D"


@pytest.mark.parametrize(
    "lines",
    [[], ["draw x12"], ["help"], ["settings"], ["resign"], ["games"], ["hint"], ["draw", "resign", "yes"], ["lesson"]],
    ids=" ".join,
)
async def test_every_label_typed_does_what_its_button_does(world, player, monkeypatch, lines):
    reply = await player.say(NEW, "t3 f", *lines)
    table, heard = (await world.store.states.load(player.id)).game.history.table, []

    async def listen(context, command):
        heard.append(command)
        return Screen(NOTHING)

    def meaning(command):
        return perform(table, command).moves if isinstance(command, Line) else replace(command, deliberate=True)

    monkeypatch.setattr(routing, "play_line", listen)
    monkeypatch.setattr(routing, "_CORE_COMMANDS", dict.fromkeys(VERBS, listen))
    for choice in (choice for choice in actions_of(reply) if choice.enabled):
        heard.clear()
        world.restart()
        await player.say(choice.label)
        assert heard, choice.label
        typed, pressed = meaning(heard[0]), meaning(parse(choice.command))
        # A verb typed bare means what it always does: the same, but for the game or variant that the button names.
        is_verb = not isinstance(typed, list) and not typed.options and typed.verb == pressed.verb
        assert typed == pressed or is_verb, choice.label


async def test_a_tables_labels_are_understood_after_a_restart(world, player):
    assert "Look through the stock" in labels_of(await player.say(NEW))
    reply = await World(world.store).player(player.id).say("look through the stock.")
    assert None not in reply.board.view.seen


async def test_a_label_is_the_players_own_and_goes_with_their_data(world, player):
    await player.say(NEW, "draw", "resign")
    assert "goes alone" in (await world.player(8).say("Yes, resign")).text
    assert (await player.say("blah", "Yes, resign")).board.status == "resigned"
    await player.say("mydata delete", "yes")
    assert "can't read" in (await player.say("Try my deal")).text


async def test_a_typed_label_is_outdated_when_its_button_is(world, player):
    await player.say(NEW, "draw", "resign")
    game = await player.game()
    await world.store.games.save(replace(game, history=game.history.play([DRAW])))  # as if its answer was lost
    assert "moved on" in (await player.say("Yes, resign")).text


async def test_a_word_for_undo_that_is_also_a_label_on_show_means_the_label(player):
    await player.say(NEW, "settings language de", "draw")
    assert "Zurück" in [translate(action.label, "de") for action in actions_of(await player.say("commands 2"))]
    await player.say("Zurück")
    assert (await player.game()).history.move_count == 1
    await player.say("table", "Zurück")
    assert (await player.game()).history.move_count == 0


async def test_no_name_is_saved_with_a_label(world, player):
    for struck in (8, 9):
        await world.player(struck).say("new", "draw", names=Names(f"Name{struck}", f"Name{struck}"))
        screen = await player.say(f"configure strike {struck}", manager=True)
    assert "Name8" in labels_of(screen)
    assert "name8" not in str(await world.store.players.raw(player.id)).lower()
    assert "Results of Name8" in (await player.say("name8", manager=True)).text
