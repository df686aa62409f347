"""The opening of real Klondike: the method of lesson 04."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

from cardmath.core import whole

Counts = Counter[tuple[int, int]]  # (tableau cards, stock cards) -> ways

# The ways to deal a pile of two cards: to the stock alone, and with a card in the tableau.
STOCK_ONLY = Counter({(0, 1): 2, (0, 2): 1})
IN_TABLEAU = Counter({(1, 0): 2, (1, 1): 2, (2, 0): 1})


def _times(first: Counts, second: Counts) -> Counts:
    product: Counts = Counter()
    for (tableau, stock), ways in first.items():
        for (more_tableau, more_stock), more_ways in second.items():
            product[tableau + more_tableau, stock + more_stock] += ways * more_ways
    return product


@cache
def _dead_deals() -> Counts:
    """Walk up both chains from the twos, since a dead deal shows no ace."""
    dead = Counter({(0, 0): 1})
    for _chain in range(2):
        free, taken = dead, Counter[tuple[int, int]]()
        for _pile in range(12):  # a tableau card needs the pile below it to be free
            free, taken = free + taken, _times(free + taken, STOCK_ONLY) + _times(free, IN_TABLEAU)
        dead = free + taken
    return dead


def klondike_no_move_probability(tableau: int = 7, stock: int = 8) -> Fraction:
    """The probability that no tableau card or reachable stock card is an ace or fits on a tableau card.

    Drawing three cards at a time reaches 8 stock cards; drawing one reaches all 24.
    See section 2.2.1 of Johan de Ruiter's thesis (Leiden University, 2012).

    >>> round(1 / klondike_no_move_probability())
    400
    """
    tableau = whole(tableau, "tableau", 0, 52)
    stock = whole(stock, "stock", 0, 52 - tableau, f" (the cards left after a tableau of {tableau})")
    return Fraction(_dead_deals()[tableau, stock], comb(52, tableau) * comb(52 - tableau, stock))
