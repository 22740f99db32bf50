"""What the page is sent."""

import json
import random
import re
from dataclasses import replace

import pytest

from bot.engine.cards import write_cards
from bot.engine.deals import Deal
from bot.engine.moves import Area
from bot.engine.variants import CANFIELD
from bot.render.marks import Marks
from bot.text.messages import msg, verbatim
from bot.text.placeholders import Moment, Name
from bot.web.assets import PAGE
from bot.web.cards import marks_of, moves_of, variant_of
from bot.web.notation import in_plain_words
from bot.web.text import spans_of
from bot.web.words import WORDS
from tests.rigs.page import commands_of, drawn, text_of
from tests.rigs.world import screen_of
from tests.samples import deal_of, first_win, table


async def test_the_page_deals_a_first_game_and_then_opens_the_same_one(page, local):
    first = await page.play("")
    await local.say("draw")
    again = await page.play("")
    assert (drawn(first), drawn(again)) == (0, 3)
    assert first["version"][0] == again["version"][0]


async def test_a_move_sent_twice_is_played_once(page, local):
    await page.play("")
    body = {"command": "draw", "version": page.game_version}
    (_, first), (_, second) = [await page.post("api/play", body) for _ in range(2)]
    assert (first["ok"], second["ok"]) == (True, False)
    assert second["board"]["table"] == first["board"]["table"]
    assert (await local.game()).history.move_count == 1


async def test_two_deals_that_differ_only_in_face_down_cards_get_the_same_answers(world, page):
    deck = list(deal_of(first_win("canfield")).deck)
    hidden = [*range(CANFIELD.reserve - 1), *range(21, 52)]  # all but the reserve's top, the table and one draw
    other = list(deck)
    for place, source in zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True):
        other[place] = deck[source]
    answers = []
    for cards in (deck, other):
        await world.store.members.forget(0, 0)
        world.dealer.stack(Deal(CANFIELD, tuple(cards), write_cards(cards)))
        page.game_version = None
        answers.append([await page.play(command) for command in ("", "draw", "w r", "undo", "games")])
        for answer in answers[-1]:  # a game's first version is random
            answer["version"] = (answer["board"] or {})["stamp"] = None
    assert answers[0] == answers[1]
    assert answers[0][1]["board"]["table"]["seen"][:4] == [*(card.code for card in deck[18:21]), None]


async def test_a_hidden_stock_is_not_sent(page):
    board = (await page.play("", "settings stock hidden", "draw x14"))["board"]
    assert sum(card is not None for card in board["table"]["seen"]) == 3
    assert "s" not in [move["from"] for move in board["moves"]]


async def test_a_finished_dailys_code_stays_secret(world, page):
    ending = await page.play("daily", "draw", "resign", "yes")
    deal = (await world.store.games.current(0)).history.deal
    assert ending["board"]["status"] == "over"
    assert deal.code not in json.dumps(ending)


@pytest.mark.parametrize(
    "command", ["mydata delete", "mydata export", "setup", "leaderboard", "race", "touch", "puzzling share"]
)
async def test_boards_set_up_and_data_stay_in_chat(page, command):
    answer = await page.play("", command)
    assert (answer["ok"], text_of(answer)) == (False, "That is done in chat, not at the touch table.")


async def test_a_table_offers_its_tools_and_no_button_for_what_the_cards_do(page):
    answer = await page.play("", "draw", "undo")
    tools = {tool["command"]: tool["enabled"] for tool in answer["tools"]}
    assert tools == {"undo": False, "redo": True, "next": True, "auto": True, "coach": True}
    assert commands_of(answer["offers"]) == ["draw x12"]
    assert commands_of(answer["more"]) == ["restart", "resign"]


async def test_the_page_hears_of_a_move_or_a_setting_made_elsewhere(page, local):
    for elsewhere in ("draw", "settings deck colour-blind", "settings language de", "lesson"):
        look = {"stamp": (await page.play(""))["board"]["stamp"]}
        assert await page.post("api/look", look) == (200, {"changed": False, "race": None})
        await local.say(elsewhere)
        page.game_version = None
        assert await page.post("api/look", look) == (200, {"changed": True, "race": None})


def test_every_space_takes_what_the_first_one_does():
    board = screen_of(table("9C", "", "", "2D", waste="5H", stock="KS")).board
    assert [move["to"] for move in moves_of(board.view, board.moves) if move["card"] == "5H"] == ["t2", "t3"]


def test_what_each_card_takes_follows_the_variant():
    usual, strict = (variant_of(table(base="5", variant=each).view()) for each in ("canfield", "strict"))
    assert usual["order"] == "56789TJQKA234"
    assert (usual["takes"]["AS"], usual["takes"]["5H"]) == (["KD", "KH"], ["4C", "4S"])
    assert (strict["takes"]["AS"], strict["takes"]["5H"]) == (["KD", "KH"], [])


def test_marks_name_the_cards_by_their_places():
    view = table("9C 8D", "", waste="2C 3C", reserve="4D 5D 6D", home="AH", stock="KS").view()
    marks = Marks({0: 2, 1: 1, Area.WASTE: 1}, frozenset({(2, 0)}), order={(Area.RESERVE, 0): 1, (Area.STOCK, 1): 2})
    assert marks_of(view, replace(marks, seen=frozenset({0}))) == {
        "cards": [("t1", 1), ("t1", 0), ("t2", -1), ("w", 1), ("f2", 0), ("seen", 0)],
        "steps": [("r", 2, 1), ("seen", 1, 2), ("w", 1, 2)],
    }


def test_a_name_is_never_read_as_markup():
    name = verbatim(Name(1, "**<img src=x>`"))
    text = msg("**Won** by {name} at {time}: `t1`", name=name, time=Moment(5000))
    assert [(span["text"], span.get("style")) for span in spans_of(text, "en") if "time" not in span] == [
        ("Won", "bold"),
        (" by ", None),
        ("**<img src=x>`", "name"),
        (" at ", None),
        (": ", None),
        ("t1", "code"),
    ]


@pytest.mark.parametrize(
    ("named", "span"),
    [
        ("`/new`", {"text": "Neues Spiel", "command": "new"}),
        ("`/undo times:3`", {"text": "Zurück ×3", "command": "undo times:3"}),
        ("`/leaderboard`", {"text": "/leaderboard im Chat"}),
    ],
)
def test_a_command_in_a_sentence_is_a_button_unless_it_is_chats(named, span):
    assert spans_of(named, "de") == [span]


async def test_a_button_in_a_sentence_does_what_it_names(page):
    games = await page.play("", "draw", "new double", "games")
    assert "/" not in text_of(games)
    *_, oldest = (span["command"] for span in games["text"] if "command" in span)
    assert drawn(await page.play(oldest)) == 3


async def test_a_hint_is_played_from_its_sentence(page, local):
    hint = await page.play("", "draw x12", "hint", "yes")
    (button,) = (span for span in hint["text"] if "command" in span)
    assert (button["text"], (await page.play(button["command"]))["ok"]) == ("Play it", True)
    assert len((await local.game()).history.lines) == 2


@pytest.mark.parametrize(
    ("locale", "text", "plain"),
    [
        ("en", "t3 7♠ +1 → t1, r 10♥ → home.", "7♠ to pile 1, 10♥ to its foundation."),
        (
            "en",
            "t1 is empty. t2 needs a black 8: `/move t2 f`",
            "Pile 1 is empty. Pile 2 needs a black 8: `/move t2 f`",
        ),
        ("en", "**Tableau** (`t1` to `t4`): and **Reserve** (`r`):", "**Tableau**: and **Reserve**:"),
    ],
)
def test_the_move_language_is_put_into_words(locale, text, plain):
    assert in_plain_words(text, locale) == plain


async def test_no_answer_shows_chats_notation(page):
    commands = ["", "r f", "t1 t2", "draw x12", "coach", "yes", "follow 1", "hint", "rules", "puzzle", "puzzling show"]
    for command in [*commands, *(f"lesson {step}" for step in range(1, 9))]:
        answer = await page.play(command)
        shown = [text_of(answer), answer["spoken"], *(each.get("label", "") for each in answer["offers"])]
        assert not re.search(r"\bt[1-8]\b|→", " ".join(shown)), command


async def test_a_move_is_told_only_to_a_screen_reader(page):
    answer = await page.play("", "r f")
    assert (answer["text"], answer["spoken"]) == ([], "J♥ to its foundation.")


async def test_the_clock_shows_the_time_that_is_scored(world, page):
    assert (await page.play(""))["board"]["clock"] == {"ms": 0, "runs": 0}
    await page.play("draw")
    world.now += 45_000
    assert (await page.play(""))["board"]["clock"] == {"ms": 45_000, "runs": 15_000}
    world.now += 45_000
    assert (await page.play("draw"))["board"]["clock"] == {"ms": 60_000, "runs": 60_000}


async def test_the_pages_words_come_in_the_nearest_language(page):
    async with page.client.get(f"{page.address}assets/any/words/de-AT") as response:
        words = await response.json()
    assert (words["locale"], words["words"]["s"]) == ("de", "Talon")
    assert "{home}" in words["words"]["home"]


def test_every_word_that_the_page_names_is_sent():
    source = "".join(path.read_text("utf-8") for path in PAGE.glob("*.js"))
    named = {word for call in re.findall(r"\bsay\(([^,)]*)", source) for word in re.findall(r'"(\w+)"', call)}
    assert {"menu", "offline"} <= named <= set(WORDS)
