"""What fills the empty tableau of a won game."""

import math
import random
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import Card, Suit
from bot.render.masks import crown, lettering, rounded, stamp
from bot.render.sprites import CORNER, Shape, card_face
from bot.render.theme import Theme, to_palette
from bot.text.catalogues import ENGLISH
from bot.text.messages import msg, translate

_CARD = Shape(150, 204, 56)
_FAN = {Suit.CLUBS: 33, Suit.DIAMONDS: 11, Suit.SPADES: -11, Suit.HEARTS: -33}  # degrees


@lru_cache(maxsize=3)
def celebration(theme: Theme, width: int, height: int, locale: str = ENGLISH) -> Image.Image:
    image = Image.new("RGB", (width, height), theme.felt)
    middle, centre = width / 2, height / 2
    _confetti(image, theme)
    for suit, angle in _FAN.items():
        face = card_face(theme, _CARD, Card(0, suit)).convert("RGBA")
        face.putalpha(rounded(_CARD.width, _CARD.height, CORNER))
        face = face.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        x, y = middle - 290 * math.sin(math.radians(angle)), centre + 240 - 290 * math.cos(math.radians(angle))
        image.paste(face, (round(x - face.width / 2), round(y - face.height / 2)), face)
    stamp(image, crown(150), theme.gold, (middle, centre - 224))
    stamp(image, rounded(500, 136, 30), theme.bar, (middle, centre + 190))
    stamp(image, lettering(translate(msg("You won!"), locale), 96, 460), theme.gold, (middle, centre + 190))
    return to_palette(image, theme)


def _confetti(image: Image.Image, theme: Theme) -> None:
    scatter, draw = random.Random(52), ImageDraw.Draw(image)  # seeded, so that a picture depends only on its table
    for _ in range(image.width // 7):
        spot = (scatter.uniform(12, image.width - 12), scatter.uniform(12, image.height - 12), scatter.uniform(5, 11))
        colour = scatter.choice((theme.gold, theme.gold, theme.label, theme.faint, theme.hint))
        draw.regular_polygon(spot, scatter.choice((3, 4)), scatter.randrange(90), colour)
