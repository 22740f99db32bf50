"""Klondike and Canfield's relatives, played through the service."""

import json
import random
import re
from dataclasses import replace
from functools import cache

import pytest

from bot.days import DAY_MS
from bot.engine.deals import Deal
from bot.engine.errors import NearMiss
from bot.engine.variants import VARIANTS
from bot.features.daily.jobs import DailyPosts
from bot.notation.games import game_named
from bot.notation.parser import parse
from bot.play.display.for_programs import table_json
from bot.render.words import alt_text
from bot.text.catalogues import LANGUAGES
from bot.text.messages import translate
from tests.rigs.plain import play_plainly
from tests.rigs.sender import Sender
from tests.rigs.world import action_in, actions_of, labels_of, listed, screen_of
from tests.samples import table, wander, with_hidden_cards_shuffled

# For each game, a seed that the plain player wins.
SEEDS = {"klondike": 1, "klondike-one": 0, "superior": 4, "rainfall": 3, "rainbow": 1, "chameleon": 167}
SEEDS |= {"storehouse": 1, "toad": 0}
CANFIELDS_WORDS = re.compile("reserve|base|lesson", re.IGNORECASE)


def easy_deal(variant):
    return Deal.from_seed(VARIANTS[variant], f"{SEEDS[variant]:010}")


@cache
def winning_steps(variant):
    return list(map(str, play_plainly(easy_deal(variant).table, random.Random(0))))


async def deal_easy(player, variant, verb="new"):
    player.world.dealer.stack(easy_deal(variant))
    return await player.say(f"{verb} {variant}")


def all_words(screen):
    return " ".join([screen.text, *labels_of(screen), alt_text(screen.board.view) if screen.board else ""])


@pytest.mark.parametrize(
    ("typed", "variant"),
    [
        ("new Solitaire", "klondike"),
        ("new patience hard", "klondike"),
        ("new game of klondike", "klondike"),
        ("new demon patience", "canfield"),
        ("new draw 1", "klondike-one"),
        ("new klondike draw one", "klondike-one"),
        ("race Draw-One Klondike 10", "klondike-one"),
        ("new canfield draw 1", "draw-one"),
        ("new draw-one", "draw-one"),
        ("rules American Toad", "toad"),
        ("stats superior canfield", "superior"),
        ("daily solitaire", "klondike"),
    ],
)
def test_other_names_find_a_game(typed, variant):
    assert parse(typed).options["variant"] == variant


def test_each_games_name_in_each_language_finds_that_game():
    for variant in VARIANTS.values():
        assert {game_named(translate(variant.name, locale)) for locale in LANGUAGES} == {variant}


def test_a_games_name_alone_offers_to_deal_it():
    with pytest.raises(NearMiss, match="Did you mean `new klondike`"):
        parse("play solitaire")


async def test_new_game_offers_three_games_and_the_rest_under_more(player):
    choice = await player.press(await player.say("new"), "New game")
    assert labels_of(choice) == ["Deal Canfield", "Deal Klondike", "Deal Quadruple", "More games"]
    more = await player.press(choice, "More games")
    assert len(labels_of(more)) == 11
    for variant in VARIANTS.values():
        assert variant.summary in (choice if variant.featured else more).text
    assert (await player.press(more, "American Toad")).board.view.variant.id == "toad"


async def test_menus_of_records_leave_out_games_that_were_never_played(player):
    await player.lose("rainbow")
    commands = " ".join(action.command for action in actions_of(await player.say("stats more")))
    assert [variant for variant in VARIANTS if variant in commands] == ["rainbow"]
    games = labels_of(await player.say("board week"))
    assert ("Rainbow" in games, "Storehouse" in games) == (True, False)


@pytest.mark.parametrize("variant", SEEDS)
async def test_each_game_is_won_across_a_restart_and_kept_in_the_records(world, player, variant):
    steps = winning_steps(variant)
    await deal_easy(player, variant)
    await player.play_out(steps[:40], at_once=40, seconds=60)
    world.restart()
    won = await player.play_out(steps[40:], at_once=50, seconds=60)
    draws_are_free = variant in ("klondike", "klondike-one", "superior")
    count = f"{len(steps) - steps.count('draw')} card moves" if draws_are_free else f"{len(steps)} moves"
    assert f"You won in {count}" in won.text
    assert easy_deal(variant).code in won.text
    assert listed(await player.say(f"leaderboard all {variant}")) == [player.id]
    assert (await player.say("replay")).figure.content.views[-1].won
    assert json.loads(await player.export())["games"][0]["variant"] == variant


async def test_klondike_has_no_word_of_a_reserve_a_base_or_the_lesson(player):
    screens = [await deal_easy(player, "klondike")]
    for line in ("help", "rules", "r f", "finish", "look through the stock", "stock", *winning_steps("klondike")[:1]):
        screens.append(await player.say(line))
    screens += [await player.say(line) for line in ("undo", "resign", "yes")]
    for screen in screens:
        assert not CANFIELDS_WORDS.search(all_words(screen)), screen.text


def test_a_stuck_klondike_says_so_in_its_own_words():
    stuck = screen_of(table("AC 2D:9C", "9S", "5H", "5D", "JC", "JS", "3H", waste="7C", seen=True, variant="klondike"))
    assert "You are stuck" in stuck.text
    assert not CANFIELDS_WORDS.search(all_words(stuck))


@pytest.mark.parametrize("variant", ["klondike", "rainfall"])
def test_a_screen_is_the_same_whatever_the_face_down_cards_are(variant):
    rng = random.Random(1)
    for position in list(wander(easy_deal(variant).table, rng, 50))[::10]:
        assert screen_of(with_hidden_cards_shuffled(position, rng)) == screen_of(position)


def test_the_json_has_null_for_each_face_down_card():
    shown = table_json(table("9C", "2C 3D:8H", variant="klondike").view())
    assert shown["tableau"][:3] == [["9C"], [None, None, "8H"], []]
    assert (shown["base"], shown["reserve"], "turnovers" in shown) == ("A", {"count": 0, "top": None}, False)


def test_a_move_that_turns_a_card_up_gets_the_first_button():
    screen = screen_of(table("AS", "9C", "2C:8H", waste="AH", stock="5D", variant="klondike"))
    assert labels_of(screen)[0] == "t3 8♥ → t2"


async def test_undoing_a_turned_up_card_is_assistance_and_looking_is_not(player):
    dealt = await deal_easy(player, "klondike")
    assert "assisted" not in (await player.say("draw", "undo")).text
    turned = await player.say(next(offer.command for offer in dealt.board.moves if offer.move.source != 0))
    assert "turned up in" in turned.text
    assert "now counts as assisted" in (await player.say("undo")).text
    assert (await player.game()).result.assisted


async def test_with_limited_passes_undoing_a_new_card_is_assistance_and_a_seen_card_is_not(player):
    dealt = await deal_easy(player, "rainfall")
    assert "3 passes" in dealt.text
    assert "Look through the stock" not in labels_of(dealt)
    assert "assisted" not in (await player.say("draw x34", "draw", "undo")).text
    assert "now counts as assisted" in (await player.say("undo")).text


def test_every_button_that_spends_the_last_pass_says_so():
    position = table("9C", "9S", "5C", "5S", waste="8H 2C", seen=True, variant="rainfall", turnovers=1)
    screen = screen_of(position)
    assert {"Draw (last pass)", "8♥ in 1 draw → t1 (last pass)"} <= set(labels_of(screen))
    assert not action_in(screen, "Next").enabled
    assert "last pass" not in " ".join(labels_of(screen_of(replace(position, turnovers=2))))


def test_the_game_says_that_it_is_over_when_the_last_pass_is_spent():
    position = table("9C", "9S", "5C", "5S", reserve="KD", waste="8H 2C", seen=True, variant="rainfall", turnovers=0)
    screen = screen_of(position)
    assert "The game is over" in screen.text
    assert not action_in(screen, "Draw").enabled
    assert "over" not in screen_of(replace(position, turnovers=1)).text


async def test_klondike_has_a_daily_with_a_button_on_the_post_and_its_own_league(world, player):
    await player.say("configure post 900", manager=True)
    await DailyPosts(world.service.scheduler(sender := Sender())).run(1)
    world.dealer.stack(easy_deal("klondike"))
    dealt = await player.press(sender.last, "Today's Klondike")
    assert re.match(r"Daily \d+, Klondike", dealt.board.heading)
    assert not (await player.say("hint")).ok
    won = await player.play_out(winning_steps("klondike"))
    assert "league points" in won.text
    assert listed(await player.say("leaderboard league klondike")) == [player.id]
    assert listed(await player.say("leaderboard league")) == []
    assert "Klondike" in (await player.say("share")).text
    world.now += DAY_MS
    assert (await player.say("par klondike")).figure


async def test_two_players_race_on_the_same_klondike(world, player):
    rival = world.player(8)
    lobby = (await rival.press(await deal_easy(player, "klondike", "race"), "Join")).companion
    message = (await player.press(lobby, "Start")).companion
    await rival.press(message, "Open my table")
    assert (await rival.game()).history.deal == easy_deal("klondike")
    assert "First to win: Player 7" in (await player.play_out(winning_steps("klondike"))).text
