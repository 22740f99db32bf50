"""What the pictures of figures and calendars are drawn with."""

from PIL import Image, ImageDraw

from bot.render.layout import BAR_HEIGHT, Box
from bot.render.masks import lettering, rounded, stamp
from bot.render.png import encode
from bot.render.theme import Colour, Theme, to_palette
from bot.text.messages import msg, translate

WIDTH = 912


class Painter:
    def __init__(self, height: int, theme: Theme, locale: str) -> None:
        self.theme, self.locale = theme, locale
        self.image = Image.new("RGB", (WIDTH, height), theme.felt)
        self.draw = ImageDraw.Draw(self.image)

    def write(self, text: str, size: int, ink: Colour, x: float, y: float, anchor: float, widest: int = 860) -> None:
        stamp(self.image, lettering(translate(text, self.locale), size, widest), ink, (x, y), anchor)

    def plate(self, box: Box, colour: Colour, radius: int, outline: int = 0) -> None:
        self.image.paste(colour, box[:2], rounded(box[2] - box[0], box[3] - box[1], radius, outline))

    def bar(self, title: str, aside: str) -> None:
        self.image.paste(self.theme.bar, (0, 0, WIDTH, BAR_HEIGHT))
        self.write(title, 34, self.theme.label, 18, 30, 0, 440)
        self.write(aside, 34, self.theme.gold, WIDTH - 18, 30, 1, 410)

    def weekday_initials(self) -> list[str]:
        # Translators: the days' initials from Monday, with a space between.
        return translate(msg("M T W T F S S"), self.locale).split()

    def png(self) -> bytes:
        return encode(to_palette(self.image, self.theme))
