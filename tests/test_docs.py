import re

from bot.notation.verbs import VERBS, OptionType
from tests.rigs.wire import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_links_lead_to_files():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
