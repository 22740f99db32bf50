import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.errors import Ambiguous, Refusal, Unreadable
from bot.notation.commands import Command, Draws, Line, Shortcut
from bot.notation.deals import read_deal
from bot.notation.detection import is_answer, is_command
from bot.notation.parser import parse
from bot.notation.perform import perform
from bot.notation.spelling import quote
from bot.notation.verbs import VERBS
from tests.samples import dealt, first_win

SAME = {
    "t2 f": [
        "move t2 f", "m t2 f", "t2f", "2 f", "MOVE T2 F", "  t2   f ", "t2\u00a0f", "ｔ２　ｆ", "/move t2 f", "!t2 f",
        "`t2 f`", "t2 to f", "t2 on f", "t2>f", "t2 -> f", "t2→f", "t2-f", "t2 – f", "t2—f", "t2 f.", "t2 f,",
        "/move move t2 f", "tableau 2 foundation", "t2 f1", "t2 f16", "t2 home", "t2\tf", "t2 f\r\n",
    ],
    "t1 t3": ["t1 3", "1 3", "1-3", "t1t3", "tableau 1 to tableau 3", "t1 a t3", "colonne 1 à t3", "т1 т3"],
    "w t1": ["waste t1", "w1", "wt1", "w 1"],
    "7h t2": ["7♥ t2", "7♥\ufe0f t2", "7 of hearts to t2", "seven of hearts on 2", "7H→2"],
    "t1 8c t4 2": ["t1 8♣ +1 → t4", "T1 8♣\ufe0e+1 -> t4", "💡 t1 8♣ +1 → t4"],
    "s 7d t3": ["7♦ in 2 draws → t3", "7♦ in 1 draw → t3", "s ♦7 t3"],
    "th t1": ["♥10 t1", "♥ 10 t1", "♥T t1", "10 ♥ t1", "10♥1", "H10 t1", "hearts 10 to t1", "10:hearts: t1"],
    "t2 7h t3": ["t2 ♥7 t3", "t2♥7 t3", "2 ♥7 3", "2 7♥ 3", "column 2 7h column 3"],
    "w t3, r f": [
        "w t3 then r f", "w t3 AND r f", "w t3, and then r f", "1. w t3\n2. r f", "- w t3\n- r f",
        "play the waste on pile 3, reserve home please",
    ],
    "th": ["10h", "10♥", "10 of hearts", "move 10H"],
    "t1 9c t3": ["move t1 9♣ → t3", "1 9c 3"],
    "f 7h t2": ["move f 7H t2", "foundation 7♥ t2", "home 7♥ t2"],
    "w t1, r f, draw": ["w t1; r f; d", "w t1\nr f\nd", "move w t1, move r f,, draw."],
    "qd f": ["q d f", "d q f", "Send Q♦ home", "Leg Q♦ ins Ziel.", "Karo-Dame Ziel", "отправьте Q♦ в дом"],
    "ad": ["a d", "as de diamantes"],
    "t2 th t3": ["t2 10 h t3", "t 2 t h t 3", "Spalte 2 10♥ auf Spalte 3", "colonne 2 10 de coeur sur t3"],
    "5s f": ["5♠ → дом", "5♠ → fundacion", "5♠ FUNDAÇÃO", "5♠ a fundación", "Spiele 5♠ → Ziel", "Une étape : 5♠ f"],
    "t3 5s f, draw": ["t3 5♠ → Ziel, ziehen", "Plan: (1) t3 5♠ → home, (2) a draw", "t3 5♠ → дом; взять"],
    "w t1, r f, next, auto": ["Ablage t1, Reserve Zielstapel, weiter, auto", "сброс t1, резерв дома, далее, авто"],
    "s 7h f": ["7♥ nach 3× → Ziel", "7♥ через 12 → дом", "7♥ en 1 robo -> fundación", "Talon 7♥ Ziel", "s 7 h f"],
    "draw x3": ["3× ziehen", "3 взятия", "ziehen x3", "d x3", "dx3", "draw ×3", "draw 3 times", "3 draws"],
}  # fmt: skip
VOCABULARY = [
    *VERBS,
    "t1",
    "t9",
    "w",
    "r",
    "f",
    "s",
    "7h",
    "10♥",
    "x",
    "0",
    "3",
    "9" * 30,
    "to",
    ",",
    "-",
    ":",
    "²",
    "٣",
]
ANY_TEXT = st.text() | st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=3), max_size=6).map(" ".join)


@pytest.mark.parametrize(("usual", "typed"), [(usual, typed) for usual in SAME for typed in SAME[usual]])
def test_every_usual_way_of_typing_a_move_means_the_same(usual, typed):
    assert parse(typed).steps == parse(usual).steps


def test_shortcuts_have_short_forms():
    assert parse("d, n, a, finish").steps == (Draws(1), Shortcut.NEXT, Shortcut.AUTO, Shortcut.FINISH)


@pytest.mark.parametrize(
    ("typed", "verb", "options"),
    [
        ("u", "undo", {}),
        ("Undo 3.", "undo", {"times": "3"}),
        ("/new Quadruple Canfield", "new", {"variant": "quadruple"}),
        ("new variant: draw one", "new", {"variant": "draw-one"}),
        ("new hard canfield", "new", {"variant": "canfield", "difficulty": "hard"}),
        ("settings deck color blind", "settings", {"deck": "colour-blind"}),
        ("leaderboard all time 2", "leaderboard", {"period": "all", "page": "2"}),
        ("Zurück 2", "undo", {"times": "2"}),
        ("Тренер", "coach", {}),
        ("коуч", "coach", {}),
        ("deal", "new", {}),
        ("Deal Quadruple", "new", {"variant": "quadruple"}),
        ("mydata export", "mydata", {"action": "export"}),
    ],
)
def test_commands_take_their_options_in_any_order(typed, verb, options):
    command = parse(typed)
    assert (command.verb, command.options) == (verb, options)
    assert parse(str(command)).options == options


@pytest.mark.parametrize(
    ("typed", "readings"),
    [("draw 3", ("draw", "draw x3")), ("home 5d", ("5♦ f", "f 5♦")), ("Ziel t3", ("t3 f", "f t3"))],
)
def test_what_reads_two_ways_asks(typed, readings):
    with pytest.raises(Ambiguous) as question:
        parse(typed)
    assert question.value.readings == readings


@pytest.mark.parametrize(
    ("typed", "explanation"),
    [
        ("drwa", "Did you mean `draw`?"),
        ("draw lots", "Did you mean `draw`?"),
        ("draw it", "Did you mean `draw`?"),
        ("next one", "Did you mean `next`?"),
        ("undo that", "Did you mean `undo`?"),
        ("t2 Zeil", "Did you mean `t2 home`?"),
        ("t2 foundaton", "Did you mean `t2 foundation`?"),
        ("stats quadrupel", "Did you mean `stats quadruple`?"),
        ("w t1, undo", "`undo` goes alone on its line"),
        ("w t1, blah", "Nothing was played. Step 2"),
        ("d," * 1000 + "d", "2,000 characters"),
        ("d," * 201, "200 steps"),
        ("draw x199, draw x2", "200 steps"),
        ("udno 3", "Did you mean `undo 3`?"),
        ("T1 8♣ +1 → Nowhere", "I can't read “T1 8♣ +1 → Nowhere”."),
        ("w t1; ♥1", "Step 2: I can't read “♥1”."),
        ("stats Poker!", "can't use “Poker!”"),
        ("draw 3, blah", "Step 2: I can't read “blah”."),
        ("home", "Did you mean `auto`?"),
        ("", "Which move?"),
    ],
)
def test_what_cannot_be_read_is_explained(typed, explanation):
    with pytest.raises(Unreadable, match=re.escape(explanation)):
        parse(typed)


def test_two_hundred_steps_are_allowed():
    assert parse("draw x199, d").steps == (Draws(199), Draws(1))


@settings(max_examples=600)
@given(ANY_TEXT)
def test_no_text_crashes_the_parser(text):
    assert is_command(text) in (True, False)
    with suppress(Refusal):
        line = parse(text)
        assert isinstance(line, Command | Line)
        if isinstance(line, Line):
            perform(dealt(first_win("canfield")), line)


@pytest.mark.parametrize("text", ["move t2 f", "t2 f", "w t1, r f", "draw", "Next", "undo", "new quadruple", "move 7h"])
def test_a_full_verb_or_both_ends_is_a_command_when_overheard(text):
    assert is_command(text)


@pytest.mark.parametrize(
    "text",
    [
        "a",
        "as",
        "next time",
        "draw me a cat",
        "d",
        "u",
        "w",
        "2",
        "fr",
        "2-2",
        "ha ha",
        "ah ah",
        "deal",
        "and next",
        "sí",
        "weiter",
        "zurück",
        "next play",
        "f1",
        "new phone",
        "resume later",
        "again",
        "?",
    ],
)
def test_ordinary_talk_is_not(text):
    assert not is_command(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("/draw draw", "draw"), ("/next /next", "next"), ("auto auto", "auto"), ("/draw times:3", "draw x3")],
)
def test_a_repeated_verb_or_a_pasted_option_reads(typed, meant):
    assert parse(typed) == parse(meant)


@pytest.mark.parametrize("typed", ["t2 f?", "t2. f", "*t2* f"])
def test_stray_signs_are_named_as_the_cause(typed):
    with pytest.raises(Unreadable, match=r"signs in that[.] Did you mean `t2 f`"):
        parse(typed)


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        ("yes", "sí si ¡SÍ! si\u0301 sim oui ja Да"),
        ("no", "no não nao non nein. нет НЕТ"),
        ("help", "ayuda ¿ayuda? /ajuda aide Hilfe помощь справка"),
    ],
)
def test_yes_no_and_help_in_other_languages(verb, words):
    for word in words.split():
        assert str(parse(word)) == verb
        assert is_answer(word) == (verb != "help")


@pytest.mark.parametrize("card", ["{suit}{rank}", "{sign}{rank}", "{sign}{ten}", "{suit}{ten}", "{ten}{sign}"])
@pytest.mark.parametrize("between", [" ", ", ", "\n"])
def test_a_deck_may_be_written_suit_first(card, between):
    deck, signs = first_win("canfield")["deck"], dict(zip("CDHS", "♣♦♥♠", strict=True))
    typed = between.join(
        card.format(rank=rank, suit=suit, sign=signs[suit], ten=rank.replace("T", "10")) for rank, suit in deck.split()
    )
    for text in (typed, parse(f"new {typed}").options["deal"]):
        assert " ".join(each.code for each in read_deal(text).deck) == deck


@given(st.text(st.sampled_from("@<>#*_~|`\\[]():/. ab\n\u202e\u200b"), max_size=60))
def test_a_quotation_is_one_line_that_cannot_act(typed):
    assert not re.search(r"[@<#*_~|`\\\[\]\n\u202e\u200b]|\w[.:/]\w|://", quote(typed))
