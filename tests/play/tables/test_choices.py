import pytest

from bot.notation.commands import Command
from tests.rigs.world import World, actions_of, labels_of

NEW = "new CHZR-MHW4-F89D"  # 3♦ 7♣ 5♠ A♦ on the tableau, over a base of 5
TWO_EIGHTS = "KC QC JC TC 9C 6C 5C 4C 3C 2C AC KD 7H 5D 8C 8S"  # the reserve's 7♥ fits t1 and t2


def deck_starting(cards):
    rest = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK" if rank + suit not in cards]
    return " ".join([cards, *rest])


async def log_of(player):
    return (await player.game()).history.lines


async def test_the_question_names_its_step_and_the_answer_plays_the_whole_line(player):
    question = await player.say(NEW, "draw, draw 3, t3 f")
    assert "Step 2: Does 3 count cards or draws?" in question.text
    assert "`/move draw, draw x3, t3 f`" in question.text
    assert await log_of(player) == ()
    await player.press(question, "draw x3")
    assert await log_of(player) == ("draw x4, move t3 f",)


async def test_each_doubt_in_a_line_is_asked_in_turn(player):
    first = await player.say(NEW, "draw 2, t3 f, draw 4")
    second = await player.press(first, "draw x2")
    assert "Step 3" in second.text
    await player.press(second, "draw x4")
    assert await log_of(player) == ("draw x2, move t3 f, draw x4",)


@pytest.mark.parametrize("draws", [1, 30])
@pytest.mark.parametrize("lead", ["", "draw, "])
async def test_a_doubt_on_the_table_keeps_the_rest_of_its_line_through_a_restart(world, player, lead, draws):
    question = await player.say(f"new {deck_starting(TWO_EIGHTS)}", lead + "r" + ", draw" * draws)
    assert f"tep {2 if lead else 1} of" in question.text
    assert max(len(choice.command) for choice in actions_of(question)) <= 50
    again = World(world.store).player(player.id)
    assert not (await again.say("yes")).ok
    assert [(await again.press(question, "r t2")).ok for _ in range(2)] == [True, False]
    assert (await log_of(player))[bool(lead) :] == ("move r t2, " + ("draw" if draws == 1 else "draw x30"),)


async def test_a_saved_line_answers_only_its_own_question_on_its_own_table(player):
    old = await player.say(NEW, "draw 2" + ", draw" * 20)
    new = await player.say("draw 3" + ", draw" * 20)
    command = actions_of(new)[0].command
    assert not (await player.say(command[:-1] + "3")).ok
    await player.press(old, "draw x2")
    assert "No question is waiting" in (await player.say(command)).text
    assert await log_of(player) == ("draw x22",)


@pytest.mark.parametrize(
    ("typed", "label", "log"),
    [
        ("drwa", "draw", "draw"),
        ("t3 foundaton, d", "t3 foundation", "move t3 f, draw"),
        ("draw, " * 20 + "drwa", "draw", "draw x21"),
    ],
)
async def test_a_guess_is_a_button(player, typed, label, log):
    reply = await player.say(NEW, typed)
    assert (labels_of(reply), await log_of(player)) == ([label], ())
    await player.press(reply, label)
    assert await log_of(player) == (log,)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("new quadrupel", "new quadruple"), ("stast", "stats"), ("settings deals randm", "settings deals random")],
)
async def test_a_guess_at_a_command_is_a_button_too(player, typed, meant):
    reply = await player.say(typed)
    assert [choice.command for choice in actions_of(reply)] == [meant]
    assert (await player.press(reply, meant)).ok


@pytest.mark.parametrize(
    ("typed", "quoted"),
    [
        ("new deal:AS 2S ♥X", "AS 2S ♥X"),
        ("new " + "AS " * 20 + "♥1", "♥1"),
        ("NEW Quadrupel", "Quadrupel"),
        ("new Chzr-MHW4-F89X", "Chzr-MHW4-F89X"),
        (Command("new", {"deal": "Chzr MHW4"}), "Chzr MHW4"),
        ("resume Föö", "Föö"),
        (Command("resume", {"game": "Föö"}), "Föö"),
        ("T9 F", "T9"),
        ("w F17", "F17"),
        ("Tableau 9 home", "9"),
    ],
)
async def test_a_refusal_quotes_what_was_typed(player, typed, quoted):
    assert f"“{quoted}”" in (await player.say(typed)).text


async def test_a_guess_too_long_for_a_button_is_only_told(player):
    reply = await player.say("settings tables private contrast high display text deals randm")
    assert ("deals random" in reply.text, labels_of(reply)) == (True, [])
