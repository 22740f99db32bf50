import re

import pytest

from bot.chat.markup import escape
from tests.rigs.room import controls
from tests.samples import chained, first_win

TEXT_STYLE = "\N{VARIATION SELECTOR-15}"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 🃏", "Zoë 🃏"),
        ("**big** `one`", r"\*\*big\*\* \`one\`"),
        ("[a](b)", r"\[a\]\(b\)"),
        ("@everyone", "\\@\N{ZERO WIDTH SPACE}everyone"),
        ("<#1>", r"\<\#1\>"),
        ("a\n> b", r"a\> b"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}abc", "abc"),
        ("{count}", "{count}"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert escape(name) == shown


async def test_tables_and_boards_show_display_names(room):
    odd = room.guild.add_member(room.env.create_user("_odd_"))
    await room.slash("new", by=odd)
    for line in chained(first_win("canfield")["line"]):
        table = await room.slash("move", by=odd, moves=line)
    for message in (table, await room.slash("leaderboard", period="all")):
        assert r"\_odd\_" in message.content
        assert "<@" not in message.content


async def test_black_suits_are_drawn_as_text_everywhere(room):
    await room.slash("settings", display="text")
    table = await room.slash("new", deal="CHZR-MHW4-F89D")
    drawn = await room.slash("draw", times=12)
    labels = [each.get("label", "") for control in controls(drawn) for each in (control, *control.get("options", ()))]
    words = " ".join([table.content, drawn.content, (await room.slash("move", moves="5s t1")).content, *labels])
    assert set(re.findall("[♣♠](.?)", words, re.DOTALL)) == {TEXT_STYLE}
