"""The exact count of stuck hands: the method of lesson 03.

The deck falls into chains of piles, and a hand is stuck when it uses no two neighbouring piles. A
pile of m cards is unused (weight 1) or used (weight (1 + x)^m - 1). Polynomials are kept in
y = 1 + x, where they have few terms however many copies the deck holds.
"""

from fractions import Fraction
from math import comb

from cardmath.core import JOKER, SUITS, CardMathError, Deck, as_deck, hand_size_in
from cardmath.solitaire._rules import Build, Rule, rule_for

Pile = tuple[int, str]  # a value, and the suits whose cards of that value act alike
Polynomial = dict[int, int]  # power of y -> coefficient

LARGEST_HAND = 10_000


def chains(rule: Rule) -> list[list[Pile]]:
    """The chains of piles. With wrap, the last pile of each chain touches its first."""
    if not isinstance(rule.build, str):
        raise CardMathError(
            "An exact count needs a named rule (alternate, any, suit or color), because a function "
            "need not split the deck into chains. Use simulate, or brute_force_count on a small deck."
        )
    values = range(1, 14)
    if rule.build == "alternate":
        red, black = ([(v, ("SC", "HD")[(v + shift) % 2]) for v in values] for shift in (0, 1))
        return [red + black] if rule.wrap else [red, black]  # a red king goes on a black ace
    groups = {"any": [SUITS], "suit": list(SUITS), "color": ["HD", "SC"]}[rule.build]
    return [[(v, suits) for v in values] for suits in groups]


def _plus_used(total: Polynomial, factor: Polynomial, pile: int) -> Polynomial:
    """total + factor * (y^pile - 1)"""
    result = total.copy()
    for power, coefficient in factor.items():
        result[power] = result.get(power, 0) - coefficient
        result[power + pile] = result.get(power + pile, 0) + coefficient
    return result


def _times_chain(start: Polynomial, piles: list[int]) -> Polynomial:
    """start * the chain's polynomial. Each pile is unused, or used with the one before it unused."""
    before = last = start
    for pile in piles:
        before, last = last, _plus_used(last, before, pile)
    return last


def _times_ring(start: Polynomial, piles: list[int]) -> Polynomial:
    """start * the ring's polynomial. The first pile is unused, or used with both neighbours unused."""
    return _plus_used(_times_chain(start, piles[1:]), _times_chain(start, piles[2:-1]), piles[0])


def _stuck_polynomial(deck: Deck, rule: Rule) -> Polynomial:
    held: dict[tuple[int, str], int] = dict(deck.counts.items())
    total = {held.get(JOKER, 0): 1}  # any of the jokers may join a stuck hand
    for chain in chains(rule):
        piles = [sum([held.get((value, suit), 0) for suit in suits]) for value, suits in chain]
        total = (_times_ring if rule.wrap else _times_chain)(total, piles)
    return total


def _binomials(n: int, times: int = 1) -> list[int]:
    """times * C(n, k), for k from 0 to n."""
    row = [times]
    for k in range(n):
        row.append(row[k] * (n - k) // (k + 1))
    return row


def _refuse_if_too_large(hand_size: int) -> None:
    if hand_size > LARGEST_HAND:
        raise CardMathError(
            f"Exact answers go up to hands of {LARGEST_HAND:,} cards, and this needs {hand_size:,}. "
            "Take fewer copies, or ask no_move_probability for one smaller hand size."
        )


def no_move_count(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> int:
    """How many of the C(len(deck), hand_size) hands allow no move."""
    deck = as_deck(deck)
    size = hand_size_in(deck, hand_size)
    _refuse_if_too_large(size)
    polynomial = _stuck_polynomial(deck, rule_for(deck, build, wrap))
    return sum(coefficient * comb(power, size) for power, coefficient in polynomial.items())


def no_move_probability(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> Fraction:
    """The exact probability that a random hand allows no move."""
    stuck = no_move_count(hand_size, deck, build=build, wrap=wrap)
    return Fraction(stuck, comb(len(as_deck(deck)), hand_size))


def no_move_curve(
    deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> list[Fraction]:
    """The exact probability of no move for each hand size from 0 to len(deck)."""
    deck = as_deck(deck)
    _refuse_if_too_large(len(deck))
    polynomial = _stuck_polynomial(deck, rule_for(deck, build, wrap))
    stuck = [0] * (max(polynomial) + 1)
    for power, coefficient in polynomial.items():
        for size, term in enumerate(_binomials(power, coefficient)):
            stuck[size] += term
    curve = list(map(Fraction, stuck, _binomials(len(deck))))
    return curve + [Fraction(0)] * (len(deck) + 1 - len(curve))
