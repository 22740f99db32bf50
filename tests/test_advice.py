"""Whatever a message puts in backticks either works in Discord as shown, or only names something."""

import ast
import re

import pytest

from bot.engine.errors import Refusal
from bot.notation.parser import parse
from bot.notation.verbs import VERBS, OptionType
from tests.rigs.wire import ROOT

NOT_IN_DISCORD = ("cli", "terminal", "store", "api.py", "chat/syncing.py", "chat/inspecting.py", "chat/connecting.py")
NOT_IN_DISCORD += ("web/words.py",)  # which names keys
NOT_COMMANDS = ("canfield web", "Europe/Berlin", "New York", "/setup timezone:", "/race opponent:")
NAMES = re.compile(r"[rwfs]|t[1-8]|AS TD 9H|\{(?!command|move)\w+\}|t\{piles\}")  # piles, and data such as a code
HAS_A_BUTTON = "Did you mean `{command}`?"
SAMPLES = {"card": "7♥", "id": "quadruple", "variant": "quadruple", "command": "w t1", "move": "w t1", "pile": "t1"}


def works_in_discord(advice):
    """A slash command by itself, or with each option by name. Only a required option or a subcommand needs none."""
    name, _, rest = advice.removeprefix("/").partition(" ")
    verb = VERBS.get(name)
    if not advice.startswith("/") or not verb or not verb.slash:
        return False
    if not rest:
        return True
    if not any(option.required or option.kind is OptionType.SUBCOMMAND for option in verb.options):
        named = (re.fullmatch(r"(\w+):\S+", word) for word in rest.split())
        if not all(word and word[1] in [option.name for option in verb.options] for word in named):
            return False
    try:
        parse(advice)
    except Refusal:
        return False
    return True


def templates():
    for file in sorted((ROOT / "bot").rglob("*.py")):
        if not (name := file.relative_to(ROOT / "bot").as_posix()).startswith(NOT_IN_DISCORD):
            for call in ast.walk(ast.parse(file.read_text("utf-8"))):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("msg", "msg_as", "plural"):
                    yield from ((name, each.value) for each in call.args if isinstance(each, ast.Constant))


def test_every_advice_in_a_message_works_as_shown():
    advice = [
        (file, re.sub(r"\{(\w+)\}", lambda name: SAMPLES.get(name[1], "2"), quoted))
        for file, text in templates()
        for quoted in re.findall("`(.+?)`", str(text).replace(HAS_A_BUTTON, ""))
        if not NAMES.fullmatch(quoted) and quoted not in NOT_COMMANDS
    ]
    assert len(advice) > 30
    assert [each for each in advice if not works_in_discord(each[1])] == []


@pytest.mark.parametrize("advice", ["undo 1", "check", "/resume 2", "/again game:10", "/undo game:2", "/move blah"])
def test_the_check_knows_what_does_not_work(advice):
    assert not works_in_discord(advice)


@pytest.mark.parametrize(
    "typed", ["draw 3", "d, d 3, n", "mydata", "undo x", "again x", "rules strict strict", "draw x0", "f1 t2"]
)
def test_advice_that_the_parser_puts_together_works_too(typed):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    advice = [each for each in re.findall("`(.+?)`", str(refusal.value)) if each != typed.split()[0]]
    assert advice
    assert all(map(works_in_discord, advice))
