import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from cardmath import CardMathError, Deck, draw

SVG = "{http://www.w3.org/2000/svg}"


def drawing(picture):
    return ElementTree.fromstring(b64decode(re.search(r'base64,(.*?)"', picture.html)[1]))


def test_cards_differ_without_their_colour():
    cards = drawing(draw.cards(Deck(jokers=1))).findall(f"{SVG}g")
    assert len({(card.find(f"{SVG}text").text, card.find(f"{SVG}use").get("href")) for card in cards}) == 53


def test_a_students_text_stays_text():
    picture = draw.deals(["As"], ['<x>"&'], "<x>") + draw.table(["<x>"], [["<x>"]], "<x>")
    assert "<x>" not in picture.html
    assert '<x>"&' in [text.text for text in drawing(picture).iter(f"{SVG}text")]


def test_chains_mark_as_many_copies_as_the_hand_holds():
    marked = [
        r for r in drawing(draw.chains("one-suit", "5s 5s 6s")).iter(f"{SVG}rect") if r.get("stroke-width")
    ]
    assert len(marked) == 3


@pytest.mark.parametrize(
    "work",
    [
        lambda: draw.cards(Deck(copies=80)),
        lambda: draw.chains(Deck(copies=80)),
        lambda: draw.deals(["As"] * 999),
    ],
)
def test_too_much_to_draw(work):
    with pytest.raises(CardMathError, match="500"):
        work()
