"""The stuck hands of a named rule: the method of lesson 03.

The deck falls into chains of piles, and a hand is stuck when it uses no two neighbouring piles.
The method of _graph.py gives the same answers, but has to try every pair of cards first.
"""

from cardmath.core import JOKER, SUITS, CardMathError, Deck
from cardmath.solitaire._polynomials import Polynomial, plus_product, used
from cardmath.solitaire._rules import BUILDS, Rule

Pile = tuple[int, str]  # a value, and the suits whose cards of that value act alike


def chains(rule: Rule) -> list[list[Pile]]:
    """The chains of piles. With wrap, the last pile of each chain touches its first."""
    if not isinstance(rule.build, str):
        raise CardMathError(f"Only a named rule ({', '.join(BUILDS)}) makes chains; here {rule}.")
    values = range(1, 14)
    if rule.build == "alternate":
        red, black = ([(v, ("SC", "HD")[(v + shift) % 2]) for v in values] for shift in (0, 1))
        return [red + black] if rule.wrap else [red, black]  # a red king goes on a black ace
    groups = {"any": [SUITS], "suit": list(SUITS), "color": ["HD", "SC"]}[rule.build]
    return [[(v, suits) for v in values] for suits in groups]


def chain_polynomial(deck: Deck, rule: Rule) -> Polynomial:
    """The stuck hands of the whole deck: the product over its chains, or its rings."""
    held: dict[tuple[int, str], int] = dict(deck.counts.items())
    total = {held.get(JOKER, 0): 1}  # any of the jokers may join a stuck hand
    for chain in chains(rule):
        piles = [sum([held.get((value, suit), 0) for suit in suits]) for value, suits in chain]
        total = _times_ring(total, piles) if rule.wrap else _times_chain(total, piles)
    return total


def _times_chain(start: Polynomial, piles: list[int]) -> Polynomial:
    """start * the chain's polynomial. Each pile is unused, or used with the one before it unused."""
    before = last = start
    for pile in piles:
        before, last = last, plus_product(last, used(pile), before)
    return last


def _times_ring(start: Polynomial, piles: list[int]) -> Polynomial:
    """start * the ring's polynomial. The first pile is unused, or used with both neighbours unused."""
    return plus_product(_times_chain(start, piles[1:]), used(piles[0]), _times_chain(start, piles[2:-1]))
