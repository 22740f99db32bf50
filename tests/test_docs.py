import re

from bot.engine.variants import VARIANTS
from bot.notation.verbs import VERBS, OptionType
from bot.preferences import SETTINGS
from tests.rigs.wire import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def written(option):
    word = "|".join(option.choices) if option.kind is OptionType.SUBCOMMAND else option.name
    return word if option.required else f"[{word}]"


def command_reference():
    rows = ["| Command | Does |", "| --- | --- |"]
    for verb in VERBS.values():
        if verb.listed:
            usage = " ".join(["/" * verb.slash + verb.name, *map(written, verb.options)])
            rows.append("| `{}` | {} |".format(usage.replace("|", r"\|"), verb.summary))
    return "\n".join(rows)


def test_the_command_reference_is_the_table_of_verbs():
    assert command_reference() in (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def test_the_reference_lists_every_setting_with_its_default_first():
    rows = re.findall(
        r"^\| `(\w+)` \| ((?:`[\w-]+`(?:, )?)+) \|", (ROOT / "docs" / "reference.md").read_text("utf-8"), re.M
    )
    listed = {name: re.findall(r"[\w-]+", values) for name, values in rows}
    assert listed == {each.name: list(dict.fromkeys([each.default, *each.values])) for each in SETTINGS}


def test_the_rules_page_has_every_game_with_its_layout():
    page = (ROOT / "docs" / "games.md").read_text("utf-8")
    for game in VARIANTS.values():
        layout = [game.decks, game.reserve, game.piles, game.draw, game.passes or "Any"]
        row = " | ".join(map(str, [game.name, f"`{game.id}`", *layout]))
        assert row in page or f"{game.name} (`{game.id}`)" in page


def test_links_lead_to_files():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_headings():
    links = [
        (page.name, page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(name, target.name, anchor) for name, target, anchor in links if anchor not in anchors(target)] == []
