"""Plays a game through the real service, and has the words of the coach, the hints and the review checked."""

import re

from bot.engine.history import read_line, write_line
from bot.engine.moves import DRAW, Area
from tests.rigs.sentences import Scene, coach_scene, read, review_scenes


def as_commands(moves, rng):
    """The moves as a player might type them: draws are sometimes one command with the move from the waste."""
    commands = [[]]
    for move, following in zip(moves, [*moves[1:], None], strict=False):
        commands[-1].append(move)
        leads_to_waste = following not in (None, DRAW) and following.source is Area.WASTE
        if move != DRAW or not (following == DRAW or (leads_to_waste and rng.random() < 0.5)):
            commands.append([])
    return [command for command in commands if command]


async def advice_along(world, deal, commands, every=1):
    """(text, scene) for the coach's answer before every so many commands."""
    world.dealer.stack(deal)
    player, answers = world.player(1), []
    await player.say(f"new {deal.variant.id}")
    for made, command in enumerate(commands):
        if made % every == 0:
            screen = await player.say("coach")
            answers.append((screen.text, coach_scene(deal.table, commands[:made], screen.details["advice"])))
        await player.say(write_line(command))
    return answers


async def peeks_along(world, deal, commands, every=1):
    """(text, scene) for a hint and a check after every so many commands, and after the last."""
    world.dealer.stack(deal)
    player, answers = world.player(3), []
    await player.say(f"new {deal.variant.id}")
    for made, command in enumerate(commands, 1):
        await player.say(write_line(command))
        if (made % every == 0 or made == len(commands)) and (await player.game()).playing:
            texts, at = [(await player.say(verb)).text for verb in ("hint", "check")], sum(map(len, commands[:made]))
            scene = Scene(deal.table, commands[:made], at, at, read_line((await player.game()).plan))
            answers += [(text, scene) for text in texts]
    return answers


async def review_pages(world, deal, commands):
    """(text, scene) for each line of the review's first page, and for each page after it."""
    world.dealer.stack(deal)
    player = world.player(2)
    await player.say(f"new {deal.variant.id}", *map(write_line, commands))
    if (await player.game()).playing:
        await player.say("resign", "yes")
    chart = await player.say("review")
    scenes, answers = review_scenes(deal.table, commands, chart.details["review"]["points"]), []
    for line in chart.text.splitlines():
        if number := re.match(r"(\d+)\. ", line):
            page, scene = await player.say(f"showme 1 {number[1]}"), scenes[int(number[1]) - 1]
            answers += [(line, scene), (page.text, scene)]
        else:
            answers.append((line, Scene(deal.table, commands, 0)))
    return answers


async def everything_said(world, deal, commands, most_advice):
    """The coach's advice at up to so many places, two hints and checks, and the whole review."""
    advice = await advice_along(world, deal, commands, 1 + len(commands) // most_advice)
    peeks = await peeks_along(world, deal, commands, 1 + len(commands) // 2)
    return advice + peeks + await review_pages(world, deal, commands)


def faults_in(answers):
    """How many sentences were checked, and each one that is false or can't be read, with its place."""
    checked, faults = 0, []
    for text, scene in answers:
        reading = read(text, scene)
        checked += reading.checked
        for kind, sentences in (("false", reading.false), ("unread", reading.unread)):
            faults += [(kind, f"after {scene.at} moves: {sentence}") for sentence in sentences]
    return checked, faults
