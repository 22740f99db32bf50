"""Every released function and class still imports from its old path, and takes its old arguments."""

import inspect
import json
import re
from pkgutil import resolve_name

import pytest

from bot.aliases import ALIASES
from tests.rigs.wire import ROOT
from tests.samples import DATA

RELEASED = json.loads((DATA / "released-names.json").read_text())
OLD_NAMES_ON_PURPOSE = ("aliases.py", "test_released_names.py", "test_released_data.py")


@pytest.mark.parametrize("module", sorted({name.partition(":")[0] for name in RELEASED}))
def test_released_names_take_their_old_arguments(module):
    for name, old in RELEASED.items():
        if name.startswith(f"{module}:"):
            found = resolve_name(name)
            if old is not None:
                path = name.replace(module, ALIASES.get(module, module), 1)
                renamed = [ALIASES.get(f"{path}.{argument}", argument) for argument in old]
                now = inspect.signature(found).parameters
                assert set(renamed) <= set(now), name
                by_position = [argument for argument in renamed if now[argument].kind != inspect.Parameter.KEYWORD_ONLY]
                assert list(now)[: len(by_position)] == by_position, name
                assert all(now[added].default is not inspect.Parameter.empty for added in now.keys() - renamed), name


def test_renamed_fields_and_the_settings_tuple():
    from bot.play.replies import Exhibit, Reply
    from bot.store.records import Preferences

    file = Exhibit("a.gif", b"", "")
    assert Reply("", exhibit=file).exhibit is Reply("", attachment=file).attachment is file
    assert tuple(Preferences()._replace(deals="hard")) == ("public", "classic", "standard", "picture", "hard", "on")
    assert Preferences("private")._asdict()["tables"] == Preferences("private")[0] == "private"


def test_the_project_uses_no_old_path():
    paths = [old for old in ALIASES if ":" not in old]
    names = [old.split(":") for old in ALIASES if re.search(r":\w+$", old)]
    imports = [*map(re.escape, paths), *(rf"from {module} import [^\n]*\b{name}" for module, name in names)]
    old = re.compile(rf"\b({'|'.join(imports)})\b")
    files = [file for folder in ("bot", "tests", "benchmarks") for file in (ROOT / folder).rglob("*.py")]
    stale = [file.name for file in files if old.search(file.read_text("utf-8"))]
    assert sorted(set(stale) - set(OLD_NAMES_ON_PURPOSE)) == []
