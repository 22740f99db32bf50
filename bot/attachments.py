"""A screen's figure as a file, for the front ends that send or save files."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.features.account.export import data_file
from bot.play.screens import DataFile, Screen, refused
from bot.play.service import Service, explain
from bot.preferences import Display
from bot.render.figures import Film, draw
from bot.render.replay import replay_gif
from bot.render.theme import theme_of
from bot.text.messages import Message, msg

USUAL_UPLOAD_LIMIT = 10 * 2**20
_ROOM_FOR_TEXT = 16_384


class Attachment(NamedTuple):
    name: str
    data: bytes
    description: Message


def in_words(screen: Screen) -> Screen:
    """For where its figure can't be shown."""
    return replace(screen, text=(screen.figure and screen.figure.in_words) or screen.text, figure=None)


async def attach(
    service: Service, player: int, screen: Screen, *, pictures: bool = True, most_bytes: int = USUAL_UPLOAD_LIMIT
) -> tuple[Screen, Attachment | None]:
    """Without a file, the screen comes back in words, or as a refusal if the file was the whole answer."""
    if not (figure := screen.figure):
        return screen, None
    is_the_answer = isinstance(figure.content, Film | DataFile) and not figure.in_words
    if not is_the_answer and not (pictures and screen.preferences.display == Display.PICTURE):
        return in_words(screen), None
    try:
        made = await _file(service, player, screen, most_bytes)
    except Exception as error:
        made = explain(error, player)
    if not isinstance(made, Message):
        return screen, Attachment(*made, figure.description)
    return replace(refused(made), locale=screen.locale) if is_the_answer else in_words(screen), None


async def _file(service: Service, player: int, screen: Screen, most_bytes: int) -> tuple[str, bytes] | Message:
    """Its name and its bytes, or why there is none."""
    assert screen.figure
    theme = theme_of(screen.preferences)
    match screen.figure.content:
        case DataFile():
            file = await data_file(service.store, player, service.clock(), most_bytes)
            return file or msg("Your data is too large to upload here, even zipped. Ask this bot's host for a copy.")
        case Film(name, views):
            job = partial(replay_gif, views, theme, most_bytes - _ROOM_FOR_TEXT, screen.locale)
            gif = await service.solvers.run(job, player)
            return (f"{name}.gif", gif) if gif else msg("That replay doesn't fit the upload limit here.")
        case drawing:
            return await asyncio.to_thread(draw, drawing, theme, screen.locale)
