"""A picture in the theme's palette, and the lettering and marks that several pictures put on it."""

from PIL import Image, ImageDraw

from bot.render.layout import BAR_HEIGHT, LABEL_HEIGHT, Box, Spot
from bot.render.sprites import CORNER, Shape, label_sprite, tag_sprite
from bot.render.theme import Colour, Theme, blank_picture, palette_index
from bot.text.messages import translate

_LABEL_SIZE, _TITLE_SIZE, _KEY_HEIGHT = 31, 35, 36


class Canvas:
    def __init__(self, theme: Theme, size: Spot, ground: Colour, locale: str) -> None:
        self.theme, self.locale = theme, locale
        self.image = blank_picture(theme, size, ground)

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(palette_index(self.theme, colour), box)

    def words(self, text: str, size: int, ink: Colour, ground: Colour, widest: int) -> Image.Image:
        return label_sprite(self.theme, translate(text, self.locale), size, ink, ground, widest)

    def bar(self, title: str, aside: str, figure: str) -> None:
        theme, width = self.theme, self.image.width
        self.fill((0, 0, width, BAR_HEIGHT), theme.bar)
        right = self.words(figure, _TITLE_SIZE, theme.gold, theme.bar, width * 3 // 10)
        middle = self.words(aside, _TITLE_SIZE, theme.faint, theme.bar, width * 3 // 8)
        left = self.words(title, _TITLE_SIZE, theme.label, theme.bar, width - right.width - middle.width - 84)
        for words, x in ((left, 14), (middle, left.width + 42), (right, width - 14 - right.width)):
            self.image.paste(words, (x, 9))

    def name_pile(self, key: str, name: str, above: Spot, width: int, ground: Colour) -> None:
        """The letters to type, on a key, and the pile's name. Either may be empty."""
        theme, y = self.theme, above[1] - LABEL_HEIGHT + 3
        cap, mask = tag_sprite(theme, key, _KEY_HEIGHT, theme.bar, theme.faint)
        indent = cap.width + (7 if name else 0) if key else 0
        words = self.words(name, _LABEL_SIZE, theme.label, ground, width - indent)
        x = above[0] + (width - indent - words.width) // 2
        self.image.paste(words, (x + indent, y))
        if key:
            self.image.paste(cap, (x, y), mask)

    def tag(self, text: str, height: int, ink: Colour, ground: Colour, centre: Spot) -> None:
        tag, mask = tag_sprite(self.theme, text, height, ink, ground)
        self.image.paste(tag, (centre[0] - tag.width // 2, centre[1] - height // 2), mask)

    def step_number(self, steps: str, centre: Spot, height: int = 40) -> None:
        self.tag(steps, height, self.theme.bar, self.theme.hint, centre)

    def ring(self, first: Spot, last: Spot, shape: Shape, colour: Colour) -> None:
        box = (first[0] - 3, first[1] - 3, last[0] + shape.width + 2, last[1] + shape.height + 2)
        ink = palette_index(self.theme, colour)
        ImageDraw.Draw(self.image).rounded_rectangle(box, CORNER + 3, outline=ink, width=6)
