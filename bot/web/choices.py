"""What the page's menus offer: games, dailies, puzzles and settings. All of it comes from the bot's own lists."""

from bot.engine.variants import VARIANTS, Variant
from bot.notation.verbs import DAILY_VARIANTS, DIFFICULTIES, PUZZLE_THEMES, VERBS
from bot.play.display.phrases import dotted
from bot.play.screens import Action, Menu
from bot.preferences import SETTINGS, Setting
from bot.text.messages import NOTHING, msg, translate
from bot.web.cards import Json
from bot.web.wire import control_of
from bot.web.words import WORDS

_ONLY_FOR_CHAT = ("display",)
_FOR_THE_LOCAL_PLAYER = ("deck", "contrast", "deals", "stock", "language")  # the rest are about other people


def choices_for(locale: str) -> Json:
    dailies = [Action(VARIANTS[each].name, f"daily {each}") for each in DAILY_VARIANTS]
    dailies += [Action(msg("Today's puzzle"), "puzzle daily"), Action(msg("Past dailies"), "calendar")]
    return {
        "games": [_game(variant, locale) for variant in VARIANTS.values()],
        "difficulties": [{"value": value, "label": translate(label, locale)} for value, label in DIFFICULTIES.items()],
        "dailies": [control_of(each, locale) for each in dailies],
        "puzzles": [control_of(menu, locale) for menu in _puzzle_menus()],
        "settings": [_setting(each, locale) for each in SETTINGS if each.name not in _ONLY_FOR_CHAT],
    }


def _game(variant: Variant, locale: str) -> Json:
    won = NOTHING if variant.percent_won is None else msg("{percent}% won", percent=variant.percent_won)
    about = {"summary": translate(dotted(variant.summary, won), locale), "featured": variant.featured}
    return control_of(Action(variant.name, f"new {variant.id}"), locale) | about


def _puzzle_menus() -> list[Menu]:
    kinds = {kind: label for option in VERBS["puzzle"].options for kind, label in option.choices.items()}
    actions = {kind: Action(label, f"puzzle {kind}") for kind, label in kinds.items()}
    first, games, themes = (
        [actions.pop(kind) for kind in group if kind in actions]
        for group in (("daily", "sprint", "mistakes"), VARIANTS, PUZZLE_THEMES)
    )
    return [
        Menu(WORDS["puzzles"], [Action(msg("Solve a puzzle"), "puzzle"), *first]),
        Menu(msg("By game"), games),
        Menu(msg("By goal"), list(actions.values())),
        Menu(msg("By theme"), themes),
    ]


def _setting(setting: Setting, locale: str) -> Json:
    return {
        "name": setting.name,
        "title": translate(setting.title if setting.name == "deals" else setting.description, locale),
        "values": [{"value": typed, "label": translate(each.label, locale)} for typed, each in setting.values.items()],
        "needsDiscord": setting.name not in _FOR_THE_LOCAL_PLAYER,
    }
