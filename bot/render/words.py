"""The table in words: alt text for pictures, and the text table that can replace them."""

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache

from bot.engine.cards import RANK_LABELS, RANK_NAMES, Card
from bot.engine.moves import Area, pile_name
from bot.engine.seen import Groups, fits_in, part_of_stock, whole_stock
from bot.engine.stock import turnovers_left
from bot.engine.view import View
from bot.render.layout import layout_for
from bot.text.catalogues import ENGLISH
from bot.text.messages import NOTHING, Message, all_of, joined, lines, msg, plural, translate, verbatim

_Namer = Callable[[Card], Message]

_LONGEST_TABLE = 1250  # in English. Other languages need more, and the rest of a message needs 600.
_DRAWS_LISTED = (12, 8, 4, 2)  # where the whole stock doesn't fit
_DRAWS_DESCRIBED = (36, 28, 20)


def alt_text(view: View, locale: str = ENGLISH, longest: int = 1024, shows_stock: bool = True) -> str:
    """Every card by name. To stay within `longest` characters, cards become symbols and piles just their ends."""
    for words in _alt_texts(view, shows_stock):
        if len(text := translate(words, locale)) <= longest:
            break
    return text


def _alt_texts(view: View, shows_stock: bool) -> Iterator[Message]:
    """Longest first."""
    panel = layout_for(view.variant).panel
    groups = part_of_stock(view, len(panel.groups)) if panel and shows_stock else []
    in_full, known = _sentences(view, _spoken, view.variant.cards), known_cards(view) if shows_stock else NOTHING
    yield joined([*in_full, _seen(view, groups, _spoken), known])
    in_symbols = joined([_seen(view, groups, verbatim), known])
    yield joined([*in_full, in_symbols])
    for name in (_spoken, verbatim):
        yield joined([*_sentences(view, name, 4), in_symbols])
    yield joined([*_sentences(view, verbatim, 4), _seen(view, groups, verbatim)])
    yield joined(_sentences(view, verbatim, 4))


def text_table(view: View, shows_stock: bool = True) -> Message:
    """One pile a line, with no columns to line up, so that a screen reader takes it in order."""
    table = lines(*_sentences(view, verbatim, view.variant.cards))
    if shows_stock:
        for most_groups in (view.variant.cards, *_DRAWS_LISTED):
            with_stock = lines(table, _seen(view, part_of_stock(view, most_groups), verbatim), known_cards(view))
            # A front end may add a character to each black suit, to keep it legible on a dark ground.
            if len(with_stock) + with_stock.count("♣") + with_stock.count("♠") <= _LONGEST_TABLE:
                return with_stock
    return table


def known_cards(view: View) -> Message:
    """The cards that must still be face down. Empty until the stock is seen."""
    if not view.face_down_count or not (hidden := view.hidden):
        return NOTHING
    cards = joined(map(verbatim, hidden))
    if any(view.face_down):
        return msg("Still face down, in some order: {cards}.", cards=cards)
    return msg("Still in the reserve, in some order: {cards}.", cards=cards)


def stock_text(view: View) -> Message:
    """The whole seen stock. Empty before the first draw."""
    return _seen(view, whole_stock(view), verbatim)


def stock_alt_text(view: View, locale: str = ENGLISH, longest: int = 1024) -> str:
    """As much of the seen stock as fits, from the coming draws on."""
    for most_groups in (view.variant.cards, *_DRAWS_DESCRIBED):
        if len(text := translate(_seen(view, part_of_stock(view, most_groups), verbatim), locale)) <= longest:
            break
    return text


def _spoken(card: Card) -> Message:
    return card.name


def _seen(view: View, groups: Groups, name: _Namer) -> Message:
    known = [[(seen, seen.card) for seen in group if seen.card] for group in groups]
    if not any(known):
        return NOTHING
    cards = joined((joined(_with_distance(name, card, seen.draws) for seen, card in group) for group in known), ", ")
    if fits_in(view, len(groups)):
        listed = msg("Seen stock (draws away in brackets): {cards}.", cards=cards)
    elif view.seen_stock is None:
        listed = msg("Latest draws (draws away in brackets): {cards}.", cards=cards)
    else:
        listed = msg("Coming draws (draws away in brackets): {cards}.", cards=cards)
    unseen = view.seen.count(None)
    playable = dict.fromkeys(card for group in known for seen, card in group if seen.playable)
    return joined(
        [
            listed,
            plural("{count} card not seen yet.", "{count} cards not seen yet.", unseen) if unseen else "",
            msg("With a place to go: {cards}.", cards=joined(map(name, playable), ", ")) if playable else "",
        ]
    )


@lru_cache(2048)  # every press describes the whole seen stock
def _with_distance(name: _Namer, card: Card, draws: int | None) -> Message:
    return joined([name(card), "" if draws is None else f"({draws or Area.WASTE})"])


def _sentences(view: View, name: _Namer, longest_pile: int) -> list[Message]:
    variant = view.variant
    facts: dict[str, object] = {"game": variant.name, "home": view.home, "cards": variant.cards}
    if variant.starts_from_aces:
        heading = msg("{game}, {home} of {cards} home.", **facts)
    else:
        rank = (RANK_LABELS if name is verbatim else RANK_NAMES)[view.base]
        heading = msg("{game}, base {rank}, {home} of {cards} home.", rank=rank, **facts)
    if view.won:
        return [heading, msg("The game is won.")]
    return [
        heading,
        _foundations(view, name),
        joined([_stock(view), _waste(view, name)]),
        *([_reserve(view, name)] if variant.reserve else []),
        *(_pile(view, index, name, longest_pile) for index in range(len(view.tableau))),
    ]


def _stock(view: View) -> Message:
    turnovers = NOTHING if view.turnovers is None else turnovers_left(view.turnovers)
    return msg("Stock: {number}.", number=joined([str(view.stock_count), turnovers], ", "))


def _foundations(view: View, name: _Namer) -> Message:
    tops = [(card, len(list(copies))) for card, copies in itertools.groupby(view.foundation_tops())]
    cards = joined((joined([name(card), f"×{copies}" if copies > 1 else ""]) for card, copies in tops), ", ")
    return msg("Foundations: {cards}.", cards=cards) if tops else msg("Foundations: empty.")


def _waste(view: View, name: _Namer) -> Message:
    if not view.waste:
        return msg("Waste: empty.")
    top, *beneath = map(name, reversed(view.waste))
    if not beneath:
        return msg("Waste: {top} on top.", top=top)
    return msg("Waste: {top} on top, over {cards}.", top=top, cards=all_of(beneath))


def _reserve(view: View, name: _Namer) -> Message:
    if not view.reserve_top:
        return msg("Reserve: 0.")
    top, *beneath = map(name, reversed(view.reserve_cards))
    if beneath:
        cards = joined(beneath, ", ")
        return msg(
            "Reserve: {number}, {top} on top, and then {cards}.", number=view.reserve_count, top=top, cards=cards
        )
    return msg("Reserve: {number}, {top} on top.", number=view.reserve_count, top=top)


def _pile(view: View, index: int, name: _Namer, longest: int) -> Message:
    pile, cards, face_down = pile_name(index), view.tableau[index], view.face_down[index]
    if not cards:
        return msg("{pile}: empty.", pile=pile)
    backs = plural("{count} face down", "{count} face down", face_down) if face_down else NOTHING
    if len(cards) <= longest:
        return joined([f"{pile}: ", joined([backs, *map(name, cards)], ", "), "."], "")
    if backs:
        ends = {"bottom": name(cards[0]), "top": name(cards[-1])}
        return msg("{pile}: {backs}, {bottom} down to {top}.", pile=pile, backs=backs, **ends)
    return plural(
        "{pile}: {count} card, {bottom} down to {top}.",
        "{pile}: {count} cards, {bottom} down to {top}.",
        len(cards),
        pile=pile,
        bottom=name(cards[0]),
        top=name(cards[-1]),
    )
