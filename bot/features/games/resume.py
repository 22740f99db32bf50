"""/resume and `games`: switching between unfinished games."""

from collections.abc import Mapping, Sequence

from bot.engine.variants import VARIANTS
from bot.notation.commands import Command
from bot.notation.options import read_options
from bot.notation.spelling import tidy
from bot.notation.verbs import GAME_TO_RESUME
from bot.play.context import Context
from bot.play.display.phrases import CHOOSE_GAME, FIRST_GAMES, bold, cards_home, deal_button
from bot.play.display.table import switch_to
from bot.play.features import all_features, title
from bot.play.screens import MOST_LISTED, Action, Menu, Screen, Suggestion, Tone, refused
from bot.play.tables.finding import numbered_game
from bot.store.records import Result
from bot.text.messages import NOTHING, joined, lines, msg, translate

_MOST_NAMED = 6
_NONE_UNFINISHED = msg("You have no unfinished game. `/new` deals one.")


async def resume(context: Context, command: Command) -> Screen:
    unfinished = await context.store.results.unfinished(context.player)
    named = command.options.get("game", "")
    wanted = read_options(GAME_TO_RESUME, tidy(named), f"{command.typed} {named}")
    matches = [game for game in unfinished if is_wanted(game, wanted)]
    # `resume canfield` means the ordinary game, before a daily of that variant or practice on one.
    slot = wanted.get("variant")
    if slot and len(matches) > 1 and (ordinary := await context.store.games.in_slot(context.player, slot)):
        matches.sort(key=lambda game: game.number != ordinary.number)
    if not matches:
        for feature in all_features():
            if feature.resume_finished and (screen := await feature.resume_finished(context, wanted)):
                return screen
        return _no_such_game(unfinished, wanted)
    others = [game for game in unfinished if game is not matches[0]][:_MOST_NAMED]
    also = joined((joined([title(game), f"(`/resume game:{game.number}`)"]) for game in others), ", ")
    featured = (
        []
        if wanted
        else [Action(msg("Switch to {game}", game=title(game)), f"resume {game.number}") for game in others[:2]]
    )
    text = joined([msg("Welcome back."), msg("Also unfinished: {games}.", games=also) if others else NOTHING])
    return await switch_to(context, await numbered_game(context, matches[0].number), text, featured)


async def games(context: Context, _: Command) -> Screen:
    unfinished = await context.store.results.unfinished(context.player)
    actions = resume_actions(unfinished[:MOST_LISTED])
    if not actions:
        return Screen(_NONE_UNFINISHED, actions=[CHOOSE_GAME])
    listed = (joined([f"`/{action.command.replace(' ', ' game:')}`", action.label]) for action in actions)
    return Screen(
        lines(bold(msg("Your unfinished games")), *listed),
        context.personal_audience,
        reopen="games",
        actions=[Menu(msg("Resume a game"), actions), CHOOSE_GAME],
    )


async def suggest_games(context: Context, typed: str) -> list[Suggestion]:
    actions = resume_actions((await context.store.results.unfinished(context.player))[:MOST_LISTED])
    every = (Suggestion(translate(it.label, context.locale), it.command.removeprefix("resume ")) for it in actions)
    return [each for each in every if typed.strip().lower() in each.name.lower() or typed == each.value]


def resume_actions(unfinished: Sequence[Result]) -> list[Action]:
    return [Action(joined([title(game), cards_home(game)], ": "), f"resume {game.number}") for game in unfinished]


def is_wanted(game: Result, wanted: Mapping[str, str]) -> bool:
    facts = {"variant": game.variant, "kind": game.mode, "number": str(game.number)}
    return all(facts[name] == value for name, value in wanted.items())


def _no_such_game(unfinished: Sequence[Result], wanted: Mapping[str, str]) -> Screen:
    if variant := VARIANTS.get(wanted.get("variant", "")):
        text = msg(
            "You have no unfinished game of {game}. `/new variant:{id}` deals one.", game=variant.name, id=variant.id
        )
        return refused(text, deal_button(variant, Tone.PRIMARY))
    if unfinished:
        text = msg("Game {number} isn't one of your unfinished games.", number=wanted["number"])
        return refused(text, Action(msg("My other games"), "games"))
    return refused(_NONE_UNFINISHED, *FIRST_GAMES)
