from dataclasses import replace
from itertools import count

import pytest

from bot import api
from bot.chat.rows import rows_of
from bot.engine.deals import Deal
from bot.engine.history import History, write_line
from bot.engine.moves import DRAW, Area, Transfer
from bot.engine.position import write_position
from bot.engine.variants import QUADRUPLE, RAINFALL
from bot.search.stuck import ways_on
from bot.store.records import Game, ModeName
from tests.rigs.given_coach import give_plan
from tests.rigs.world import action_in, actions_of, labels_of
from tests.samples import chained, deal_of, first_win

pytestmark = pytest.mark.parametrize("empty_address", ["sqlite"], indirect=True)


async def test_a_plan_is_numbered_on_the_table_and_played_by_steps_or_whole(world, player, monkeypatch):
    looking = await player.press(await player.say("new deal:CHZR-MHW4-F89D"), "Coach")
    seen = await player.press(looking, "Look through")
    give_plan(monkeypatch, "draw, move w f, move w t2, move t3 t2 1")
    plan = await player.press(seen, "Coach")
    assert "**(1)** 6♦ in 1 draw → home, **(2)** w 6♥ → t2, **(3)** t3 5♠ → t2" in plan.text
    assert plan.board.marks.order == {(Area.STOCK, 2): "1", (Area.STOCK, 1): "2", (2, 0): "3"}
    plays, peeks, _, menu = rows_of(plan)
    assert [[it.label for it in row] for row in (plays, peeks)] == [
        ["Play the plan", "One step"],
        ["Hint (peeks)", "Can I win? (peeks)"],
    ]
    assert {offer.command for offer in plan.board.moves} <= {it.command for it in menu.actions}
    searches = world.solvers.jobs
    rest = await player.press(plan, "One step")
    assert rest.board.marks.order == {(Area.STOCK, 1): "1", (2, 0): "2"}
    done = await player.press(rest, "Play the plan")
    assert (done.board.view.reserve_count, world.solvers.jobs) == (12, searches)
    assert list(map(str, (await player.game()).history.moves()[12:])) == plan.details["advice"]["line"]
    assert "no plan for this position" in (await player.say("follow")).text


async def test_following_the_coach_to_the_end_is_an_assisted_win(player):
    reply = await player.say("new", *chained(first_win("canfield")["line"][:-12]), "coach")
    assert "A sure win" in reply.text
    assert "assisted" in (await player.press(reply, "Play the plan")).text


async def test_follow_gives_nothing_away_before_the_coach_was_asked(player):
    assert not (await player.say("new", "follow")).ok
    assert (await player.game()).history.move_count == 0
    assert (await player.say("coach", "follow")).board.view.seen_stock


async def test_with_no_way_on_it_says_so_and_offers_a_check(player):
    reply = await player.say("new deal:CRH0-984M-92V8", "t1 f", "next", "w t1", "next", "coach")
    assert reply.details["advice"]["line"] == []
    assert "I see no way on" in reply.text
    assert action_in(reply, "Find a way back").command == "check"


@pytest.mark.parametrize(("start", "verb"), [("daily", "coach"), ("new", "hint"), ("new", "check")])
async def test_help_asks_once_in_a_daily_and_among_rivals(player, start, verb):
    assert (await player.say(start, verb, has_rivals=start == "new")).asks
    await player.say("no")
    assert not (await player.game()).helped
    assert not (await player.say(verb, "yes", has_rivals=True)).asks
    assert (await player.game()).helped
    assert not (await player.say("coach", has_rivals=True)).asks


async def test_without_rivals_only_a_press_asks_in_other_ranked_games_and_nothing_does_in_practice(player):
    asked = await player.press(await player.say("new"), "Coach")
    assert labels_of(asked) == ["No, play on", "Yes, help me"]
    assert (await player.press(asked, "Yes")).details["advice"]
    assert (await player.say("new quadruple", "coach")).details["advice"]
    assert (await player.press(await player.say("new deal:CHZR-MHW4-F89D"), "Coach")).details["advice"]


async def test_a_race_has_no_help_and_no_review_until_it_is_over(world, player):
    race = Game(player.id, History.begin(deal_of(first_win("canfield"))), ModeName.RACE, world.now)
    await world.store.games.add(replace(race, sealed_until=world.now + 1000, race=1))
    for verb in ("coach", "follow", "hint", "check", "back 1"):
        assert "in a race" in (await player.say(verb)).text
    assert not (await player.game()).helped
    await player.say("draw", "resign", "yes")
    for line in ("review", "explore 1 1", "showwin 1 1"):
        assert "still on" in (await player.say(line)).text


async def test_a_one_step_plan_shows_its_move_once(player):
    plan = await player.say("new deal:CHZR-MHW4-F89D", *["coach", "follow"] * 2, "coach")
    while len(plan.details["advice"]["line"]) > 1:
        plan = await player.say("follow", "coach")
    move = labels_of(plan)[0].removeprefix("Play ")
    assert [label for label in labels_of(plan) if move in label] == [f"Play {move}"]
    assert move not in plan.text


async def test_the_coach_is_the_one_way_in_to_help(player):
    table = await player.say("new deal:CRH0-984M-92V8", "t1 f", "next", "w t1, draw x3")
    back = await player.press(await player.say("check"), "Go back")
    for screen in (table, back):
        assert [it.command for it in actions_of(screen) if it.command in ("coach", "hint", "check")] == ["coach"]


async def test_on_quadruples_first_pass_one_press_draws_to_the_next_play_and_gives_its_advice(player):
    advice = await player.say(f"new deal:{Deal.from_seed(QUADRUPLE, '0000000001').code}", "coach")
    while advice.details["advice"]["line"] != ["draw"]:
        advice = await player.say("follow", "coach")
    game = api.Game(position=write_position((await player.game()).history.table))
    while game.coach().line == ["draw"]:
        game.play("draw")
    onward = await player.press(advice, "Draw to the next play")
    assert advice.board.view.stock_count - 3 > onward.board.view.stock_count == game.view.stock_count
    assert onward.details["advice"]["line"] == game.coach().line
    assert (await player.press(onward, "Play")).ok


async def test_no_button_of_the_coach_draws_in_the_last_pass_without_saying_so(player):
    advice, spent = await player.say("new rainbow", "coach"), 0
    while spent < 3:
        label, before = labels_of(advice)[0], (await player.game()).history.move_count
        await player.press(advice, label)
        drew = DRAW in (await player.game()).history.moves()[before:]
        assert ("(last pass)" in label, "Look through" in label) == (drew, False)
        advice, spent = await player.say("coach"), spent + drew


async def test_a_plan_that_turns_the_waste_over_for_the_last_time_says_so(player, monkeypatch):
    """The first deal whose reserve card can be built on a card from the stock."""
    for seed in count():
        deal = Deal.from_seed(RAINFALL, f"{seed:010}")
        ways = ways_on(deal.table.play_all([DRAW] * 68).view()).lines
        line = next((way for way in ways if way[0] == DRAW), ())
        table = deal.table.play_all([*[DRAW] * 68, *line])
        if line and (last := Transfer(Area.RESERVE, line[-1].target)) in table.legal_moves():
            break
    give_plan(monkeypatch, write_line([*line, last]))
    advice = await player.say(f"new deal:{deal.code}", "draw x68", "coach")
    assert "This plan turns the waste over for the last pass." in advice.text
    assert labels_of(advice)[:2] == ["Play the plan (last pass)", "One step (last pass)"]
