import hashlib
import random
from collections import Counter

import pytest

from bot.engine.cards import write_cards
from bot.engine.deals import ALPHABET, Deal, shuffle
from bot.engine.errors import Unreadable
from bot.engine.variants import CANFIELD, DRAW_ONE, QUADRUPLE, VARIANTS
from bot.notation.deals import read_deal
from bot.notation.parser import parse
from tests.samples import deal_of, first_win


def test_a_code_gives_the_same_cards_for_good():
    assert write_cards(read_deal("C012-3456-789D").deck) == (
        "TS 9C KC 6D JC 7H 4H QD 9H QH 7S KD JS TH 2S 8D AS 2C 3C 5H 3H QC TC 5S KS JD "
        "AC AH 4S 9S QS 8S TD KH 4C 6S 3D 7C 5C 6H 4D 7D JH 9D 8H AD 2H 8C 5D 2D 6C 3S"
    )
    quadruple = write_cards(read_deal("QABC-DEFG-HJK8").deck)
    assert hashlib.sha256(quadruple.encode()).hexdigest()[:16] == "866c04ef1f0bee60"


def test_the_shuffle_is_the_documented_one():
    cards = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"] * 2
    stream = iter(b"".join(hashlib.sha256(f"canfield:2:0123456789:{n}".encode()).digest() for n in range(20)))
    for size in range(104, 1, -1):
        while (byte := next(stream)) >= 256 // size * size:
            pass
        cards[size - 1], cards[byte % size] = cards[byte % size], cards[size - 1]
    assert write_cards(shuffle("0123456789", 2)) == " ".join(cards)


def test_every_card_is_about_as_likely_to_come_first():
    firsts = Counter(shuffle(str(seed), 1)[0] for seed in range(5200))
    assert len(firsts) == 52
    assert sum((count - 100) ** 2 / 100 for count in firsts.values()) < 88  # chi-squared, 51 degrees, p = 0.001


def test_random_deals_ignore_pythons_seed():
    def seeded():
        random.seed(1)
        return Deal.random(CANFIELD).code

    assert seeded() != seeded()


def test_every_code_survives_being_typed():
    rng = random.Random(1)
    seeds = ["10H10C10D1", "0010S10H00", "EASYEASYEA", *("".join(rng.choices(ALPHABET, k=10)) for _ in range(300))]
    for seed in seeds:
        deal = Deal.from_seed(rng.choice([*VARIANTS.values()]), seed)
        for typed in (deal.code, deal.code.lower().replace("-", ""), f"`{deal.code}`.", deal.code.replace("0", "O")):
            assert read_deal(parse(f"new {typed}").options["deal"]) == deal


def test_any_one_wrong_character_is_caught():
    code = Deal.from_seed(CANFIELD, "0123456789").code.replace("-", "")
    for place, right in enumerate(code):
        for wrong in ALPHABET.replace(right, ""):
            with pytest.raises(Unreadable, match="wrong character"):
                read_deal(code[:place] + wrong + code[place + 1 :])


def test_a_code_fits_any_variant_with_as_many_decks():
    deal = Deal.from_seed(CANFIELD, "0123456789")
    assert read_deal(deal.code, DRAW_ONE).deck == deal.deck
    with pytest.raises(Unreadable, match="another number of decks"):
        read_deal(deal.code, QUADRUPLE)


@pytest.mark.parametrize("variant", ["canfield", "quadruple"])
def test_a_deck_may_be_written_in_any_usual_way(variant):
    deck = first_win(variant)["deck"]
    for typed in (deck.lower(), deck.replace(" ", ", "), deck.replace(" ", "\n"), deck.replace("T", "10")):
        assert read_deal(parse(f"new {typed}").options["deal"]) == deal_of(first_win(variant))
