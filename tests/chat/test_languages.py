"""Each reader gets their own language, and no word is left out of it."""

import io
import re
import sys
from dataclasses import replace
from gettext import NullTranslations
from itertools import product
from string import Formatter

import pytest
from PIL import ImageDraw
from rich.console import Console

from bot.chat import slash
from bot.notation.verbs import VERBS
from bot.preferences import Names
from bot.store.errors import StoreUnavailable
from bot.terminal.printers import ColourPrinter
from bot.text import catalogues, messages
from bot.text.messages import translate
from tests.chat.test_limits import at_its_worst, check_draft
from tests.rigs.room import open_room
from tests.rigs.tour import take_the_tour

# What is typed, and so the same in every language: deal codes, Discord's tags, and `commands`.
NOT_PROSE = re.compile(r"`[^`]*`|<[#@t][^>]*>|\w{4}-\w{4}-\w{4}|\bUTC\b")
TYPED_OPTIONS = {"game", "times"}
LANGUAGE_NAMES = re.compile("|".join(map(re.escape, catalogues.LANGUAGES.values())))


class PseudoCatalogue(NullTranslations):
    """Turns every Latin letter of a message into a Cyrillic one, so that any that are left stand out."""

    def gettext(self, english):
        return "".join(
            re.sub("[A-Za-z]", "ж", words) + ("" if name is None else f"{{{name}:{spec}}}")
            for words, name, spec, _ in Formatter().parse(english)
        )

    def pgettext(self, context, english):
        return self.gettext(english)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.fixture
def painted(monkeypatch):
    """Switches the pseudo-locale `xx` on, and collects every text that is drawn into a picture."""
    texts, draw = [], ImageDraw.ImageDraw.text
    monkeypatch.setitem(catalogues._BY_LANGUAGE, "xx", "xx")
    monkeypatch.setitem(catalogues.LANGUAGES, "xx", "жж")
    monkeypatch.setattr(messages, "catalogue_for", lambda locale: PseudoCatalogue())
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda pen, at, text, *a, **k: texts.append(text) or draw(pen, at, text, *a, **k)
    )
    forget_cached_words()
    yield texts
    forget_cached_words()


def forget_cached_words():
    for name, module in list(sys.modules.items()):
        for cached in vars(module).values() if name.startswith(("bot.render", "bot.notation.vocabulary")) else ():
            getattr(cached, "cache_clear", lambda: None)()


def english_in(text):
    return re.findall(r"[A-Za-z]{3,}", LANGUAGE_NAMES.sub("", NOT_PROSE.sub("", text)))


def words_of(draft):
    message = draft.for_editing()
    rows = message["view"].to_components() if message["view"] else []
    controls = [
        each for row in rows for control in row["components"] for each in (control, *control.get("options", ()))
    ]
    words = [control.get(part, "") for control in controls for part in ("label", "placeholder")]
    without_file = draft.without_file("").for_editing()["content"]
    return [message["content"], without_file, *(file.description for file in message["attachments"]), *words]


@pytest.mark.slow
async def test_no_word_bypasses_translation_and_every_message_fits(world, painted, monkeypatch):
    replies = await take_the_tour(world, 7, 8, locale="xx", names=Names("Я", "Я"))
    terminal = Console(record=True, file=io.StringIO())
    for reply in filter(lambda reply: reply.board, replies):
        ColourPrinter(terminal).show(replace(reply, actions=(), board=replace(reply.board, moves=())), reply, None)
    drafts = [await world.player(7).draft(reply, names=Names("Я", "Я")) for reply in replies]
    texts = [text for draft in drafts for text in words_of(draft)]
    assert len(painted) > 50
    assert {text for text in [*texts, *painted] if english_in(text)} == {"draw", "draw x3"}  # readings
    assert set(english_in(terminal.export_text())) <= {*VERBS, *TYPED_OPTIONS}

    monkeypatch.setattr(messages, "catalogue_for", catalogues.catalogue_for)
    for draft, locale in product(drafts, catalogues.LANGUAGES):
        check_draft(at_its_worst(draft, locale).without_file(""))


def test_slash_commands_are_described_in_every_language_under_their_english_names():
    new = next(command for command in slash.definitions() if command["name"] == "new")
    assert "name_localizations" not in new
    assert new["description_localizations"] == {
        "de": "Ein Spiel austeilen",
        "es-419": "Repartir una partida",
        "es-ES": "Repartir una partida",
        "fr": "Distribuer une partie",
        "pt-BR": "Distribuir uma partida",
        "ru": "Сдать новую партию",
    }
    quadruple = new["options"][0]["choices"][2]
    assert (quadruple["value"], quadruple["name_localizations"]["ru"]) == ("quadruple", "Четверной Кэнфилд")


async def test_a_choice_beats_the_clients_language_which_text_commands_remember(player):
    async def heading(line, locale):
        reply = await player.say(line, locale=locale, names=Names("ada", "ada"))
        return translate(reply.board.heading, reply.locale)

    assert await heading("new", "es-419") == "Canfield · 0 jugadas de cartas"
    assert await heading("r f", "") == "Canfield · 1 jugada de carta"
    assert await heading("table", "ja") == "Canfield · 1 card move"
    await player.say("settings language de")
    assert await heading("table", "fr") == "Canfield · 1 Kartenzug"
    await player.say("settings language auto")
    assert await heading("table", "") == "Canfield · 1 déplacement de carte"


async def test_trouble_is_told_in_the_chosen_language(world, monkeypatch):
    async def unavailable(*_):
        raise StoreUnavailable("gone")

    async with open_room(world) as room:
        await room.slash("settings", language="de")
        room.env.bot.admission.closing = True
        assert "Ich starte gerade neu" in (await room.slash("draw")).content
        room.env.bot.admission.closing = False
        monkeypatch.setattr(world.store.states, "load", unavailable)
        assert "Datenbank" in (await room.slash("draw")).content
        assert "Datenbank" in (await room.say("draw"))[0].content
