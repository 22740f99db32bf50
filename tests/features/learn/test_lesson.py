import pytest

from bot.engine.cards import CARD_BY_CODE
from bot.engine.stock import reachable_cards
from bot.features.learn.lesson_mode import STEPS
from bot.play.display.offers import offers_for
from bot.text.messages import translate
from tests.rigs.world import action_in, actions_of, labels_of

PRESSES = (
    "t1 Q♦ → home",
    "r 4♥ → t4",
    "t2 K♠ → t3",
    "Draw",
    "Look through the stock",
    "8♥ in 2 draws → t1",
    "K♦ in 13 draws → home",
    "r A♦ → home",
)


async def walk(player, start):
    replies = [start]
    for label in PRESSES:
        replies.append(await player.press(replies[-1], label))
    return replies


async def test_eight_presses_from_a_first_table_leave_the_game_as_it_was(player):
    first = await player.say("new")
    await player.say("draw")
    before = await player.game()
    *steps, end = await walk(player, await player.press(first, "Take the lesson"))
    assert [step.board.view.home for step in (*steps, end)] == [1, 2, 2, 2, 2, 2, 2, 3, 4]
    for way_out in (*(action_in(step, "Leave") for step in steps), action_in(end, "Back to my game")):
        assert (await player.say(way_out.command)).board.view == before.history.table.view()
    assert await player.game() == before


async def test_it_takes_no_games_number_and_ends_with_a_deal(world, player):
    *_, end = await walk(player, await player.press(await player.say("help", "Learn"), "Take the lesson"))
    assert await world.store.games.current(player.id) is None
    assert (await player.press(end, "Deal Canfield")).game_version.game == 1


async def test_what_it_says_is_true_of_its_tables(player):
    views = [reply.board.view for reply in await walk(player, await player.say("lesson"))]
    for view, label in zip(views, PRESSES, strict=False):
        assert "→" not in label or label in [offer.label for offer in offers_for(view)]
    assert [str(card) for card in views[1].tableau[0]] == ["9♣"]
    assert not any(offer.useful for view in views[3:5] for offer in offers_for(view))
    king = CARD_BY_CODE["KD"]
    assert views[5].fits_home(king)
    assert king not in reachable_cards(views[5])
    assert [offer.label for offer in offers_for(views[5]) if offer.useful] == ["8♥ in 2 draws → t1"]


@pytest.mark.parametrize(("typed", "accepted"), [("t1 f", True), ("qd", True), ("r t4", False), ("t1 t2", False)])
async def test_a_typed_move_must_be_the_steps_own(player, typed, accepted):
    reply = await player.say(f"lesson step:1 move:{typed}")
    assert reply.ok == accepted
    assert PRESSES[accepted] in labels_of(await player.say("table", game_version=reply.game_version))


async def test_a_step_past_the_end_is_the_end(player):
    reply = await player.say("lesson 999")
    assert reply.board.heading.startswith("Lesson finished")
    assert not any(choice.command.startswith("lesson") for choice in actions_of(reply))


@pytest.mark.parametrize("locale", ["en", "de", "ru"])
async def test_its_instructions_and_labels_can_be_typed_after_a_restart(world, player, locale):
    async def typed(words):
        world.restart()
        return await player.say(translate(words, locale), locale=locale)

    screen = await player.say("daily", "lesson", locale=locale)
    for number, step in enumerate(STEPS, 2):
        screen = await typed(step.instruction or action_in(screen, "Look through").label)
        assert screen.board.heading.startswith(f"Lesson, step {number}" if number < 9 else "Lesson finished")
    screen = await typed(action_in(await player.say("lesson 3", locale=locale), "Back").label)
    assert screen.board.heading == "Lesson, step 2 of 8"
    assert (await typed(action_in(screen, "Leave").label)).board.heading.startswith("Daily")
    assert not (await player.game()).begun


@pytest.mark.parametrize("command", ["draw", "next"])
async def test_the_steps_that_teach_drawing_take_a_draw_at_a_time(player, command):
    screen = await player.say("lesson 4")
    for card, move in (("8♥", "w t1"), ("K♦", "w f")):
        while not (screen.board.view.seen_stock and str(screen.board.view.waste[-1]) == card):
            screen = await player.say(command)
            assert screen.ok
        screen = await player.say(move)
    assert screen.board.heading == "Lesson, step 8 of 8"


async def test_its_button_finishes_a_step_that_was_begun_or_overshot(player):
    assert action_in(await player.say("lesson 5", "draw x4"), "Look through").command == "draw x7"
    assert "8♥ in 11 draws → t1" in labels_of(await player.say("lesson 6", "draw x3"))


async def test_autocomplete_comes_from_its_table(world, player):
    await player.say("new quadruple", "lesson")
    assert "t1 Q♦ → home" in [each.name for each in await world.service.suggest_moves(player.request(), "t1")]


async def test_someone_with_no_game_can_leave_it(player):
    await player.press(await player.say("lesson"), "Leave")
    assert "no game yet" in (await player.say("t1 f")).text


async def test_it_is_in_no_record(world, player):
    await player.say("lesson 9", "draw")
    assert "no unfinished game" in (await player.say("resume")).text
    assert "Not counted" not in await player.read("stats more")
    await player.say("lesson", "lesson 2")
    assert len([row async for row in world.store.games.raw(player.id)]) == 1
