"""The stuck hands of any rule: the method of lesson 12.

Join two cards when either fits on the other. The stuck hands are the independent sets of that
graph, and what counts them by size is called its independence polynomial.
"""

from functools import cache

from cardmath.core import CardMathError, Deck
from cardmath.solitaire._polynomials import Polynomial, plus_product, used
from cardmath.solitaire._rules import Rule, clashes

Cards = frozenset[int]  # different cards, each known by its place in the deck

MOST_PRODUCTS = 5_000_000  # of one term by another: a few seconds' work


def graph_polynomial(deck: Deck, rule: Rule) -> Polynomial:
    """The stuck hands of the whole deck."""
    place = {card: number for number, card in enumerate(deck.counts)}
    neighbours = [frozenset(place[card] for card in others) for others in clashes(deck, rule).values()]
    copies = list(deck.counts.values())
    products = 0

    @cache
    def stuck(cards: Cards) -> Polynomial:
        if not cards:
            return {0: 1}
        part = _connected_part(cards, neighbours)
        if part != cards:  # parts that do not touch multiply
            return combine({}, stuck(part), stuck(cards - part))
        # The card with the most neighbours is left out, or taken with its neighbours left out.
        card = max(cards, key=lambda card: len(neighbours[card] & cards))
        rest = cards - {card}
        taken = _one_of(copies[card]) if card in neighbours[card] else used(copies[card])
        return combine(stuck(rest), taken, stuck(rest - neighbours[card]))

    def combine(start: Polynomial, first: Polynomial, second: Polynomial) -> Polynomial:
        nonlocal products
        products += len(first) * len(second)
        if products > MOST_PRODUCTS:
            raise CardMathError(
                f"An exact count of this rule on these {len(deck):,} cards needs more than the "
                f"{MOST_PRODUCTS:,} steps allowed. Take fewer copies, or use simulate."
            )
        return plus_product(start, first, second)

    return stuck(frozenset(place.values()))


def _one_of(copies: int) -> Polynomial:
    """A card that fits on its own copy can be taken only once: copies * x, which is copies * (y - 1)."""
    return {1: copies, 0: -copies}


def _connected_part(cards: Cards, neighbours: list[Cards]) -> Cards:
    """The cards that can be reached from the first, going from neighbour to neighbour."""
    reached = [min(cards)]
    others = set(cards).difference(reached)
    for card in reached:  # the list grows as it is read
        found = others & neighbours[card]
        others -= found
        if not others:
            return cards
        reached += found
    return cards - others
