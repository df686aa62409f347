"""The stuck hands of any rule: the method of lesson 12.

Join two cards when either fits on the other. The stuck hands are the independent sets of that
graph, and what counts them by size is called its independence polynomial.
"""

from collections.abc import Iterator
from functools import cache

from cardmath.core import CardMathError, Deck
from cardmath.solitaire._polynomials import Polynomial, plus_product, used
from cardmath.solitaire._rules import Rule, clashes

# A set of different cards, with one bit for each place in the deck. Thousands of sets are remembered, and
# as Python sets they would make a widget stall while memory is tidied.
Cards = int

MOST_PRODUCTS = 5_000_000  # of one term by another: a few seconds' work


def graph_polynomial(deck: Deck, rule: Rule) -> Polynomial:
    """The stuck hands of the whole deck."""
    place = {card: number for number, card in enumerate(deck.counts)}
    neighbours = [sum(1 << place[card] for card in others) for others in clashes(deck, rule).values()]
    copies = list(deck.counts.values())
    products = 0

    @cache
    def stuck(cards: Cards) -> Polynomial:
        if not cards:
            return {0: 1}
        part = _connected_part(cards, neighbours)
        if part != cards:  # parts that do not touch multiply
            return combine({}, stuck(part), stuck(cards & ~part))
        # The card with the most neighbours is left out, or taken with its neighbours left out.
        card = max(_places(cards), key=lambda card: (neighbours[card] & cards).bit_count())
        rest = cards & ~(1 << card)
        taken = _one_of(copies[card]) if neighbours[card] & 1 << card else used(copies[card])
        return combine(stuck(rest), taken, stuck(rest & ~neighbours[card]))

    def combine(start: Polynomial, first: Polynomial, second: Polynomial) -> Polynomial:
        nonlocal products
        products += len(first) * len(second)
        if products > MOST_PRODUCTS:
            raise CardMathError(
                f"An exact count of this rule on these {len(deck):,} cards needs more than the "
                f"{MOST_PRODUCTS:,} steps allowed. Take fewer copies, or use simulate."
            )
        return plus_product(start, first, second)

    return stuck((1 << len(place)) - 1)


def _one_of(copies: int) -> Polynomial:
    """A card that fits on its own copy can be taken only once: copies * x, which is copies * (y - 1)."""
    return {1: copies, 0: -copies}


def _places(cards: Cards) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards -= lowest


def _connected_part(cards: Cards, neighbours: list[Cards]) -> Cards:
    """The cards that can be reached from the first, going from neighbour to neighbour."""
    reached = newest = cards & -cards
    while newest and reached != cards:
        found = 0
        for card in _places(newest):
            found |= neighbours[card]
        newest = found & cards & ~reached
        reached |= newest
    return reached
