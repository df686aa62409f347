"""The widgets of lesson 02."""

from math import comb

from cardmath import draw, solitaire
from cardmath.core import JOKER, NAMED, counted, percent
from cardmath.draw import Picture, Series, chart, sentence
from cardmath.widgets._controls import Button, Slider, State
from cardmath.widgets._decks import dealt, exact, rules, size_and_deck
from cardmath.widgets._panel import Panel

__all__ = ["terms", "chains"]


def terms() -> Panel:
    """The sum for the one-suit deck, term by term.

    >>> "558,240 stuck hands" in terms().act("hand_size", 5).picture.text
    True
    """

    def view(s: State) -> Picture:
        sets = [comb(14 - j, j) for j in range(8)]
        each = [
            sum((-1) ** i * comb(j, i) * comb(4 * (j - i), s.hand_size) for i in range(j + 1))
            for j in range(8)
        ]
        products = [a * b for a, b in zip(sets, each)]
        total, hands = sum(products), comb(52, s.hand_size)
        rows = [row for row in zip(range(8), sets, each, products) if row[-1]]
        caption = f"{counted(total, 'stuck hand')} of {hands:,}: {percent(total / hands)}"
        if not rows:
            return sentence(f"Seven values hold only 28 cards, so every term is zero. {caption}")
        shares = Series("share", range(8), [product / total for product in products], "bars")
        words = f"The terms as shares of their sum. The largest has j = {products.index(max(products))}."
        bars = chart([shares], "values used, j", "share of the sum", words, percent=True, y_range=(0, 1))
        return draw.table(("values used, j", "sets", "hands for each", "product"), rows, caption) + bars

    return Panel(view, hand_size=Slider("Hand size", 8, 0, 52))


def chains() -> Panel:
    """A random hand, marked on the deck's chains.

    >>> "2.058 %" in chains().act("deck", "one-suit").picture.text
    True
    """

    def view(s: State) -> Picture:
        hand = dealt(s)
        stuck = not solitaire.legal_moves(hand, s.deck)
        verdict = "No two used piles touch: this hand is stuck." if stuck else "A thick link shows a move."
        if JOKER in NAMED[s.deck].counts:
            verdict += f" Jokers belong to no chain; this hand has {hand.count(JOKER)}."
        return (
            rules(s)
            + draw.chains(s.deck, hand)
            + sentence(f"The hand's cards are gold. {verdict}")
            + exact(s)
        )

    return Panel(view, **size_and_deck(8), again=Button("Deal again"))
