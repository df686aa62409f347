"""Exact counts and probabilities of no move, read off the polynomial of stuck hands."""

from fractions import Fraction
from math import comb

from cardmath.core import CardMathError, Deck, as_deck, hand_size_in
from cardmath.solitaire._chains import chain_polynomial
from cardmath.solitaire._graph import graph_polynomial
from cardmath.solitaire._polynomials import Polynomial
from cardmath.solitaire._rules import Build, Rule, rule_for

SMALL_HAND = 100  # quick however many terms there are
LARGEST_HAND = 10_000
MOST_FACTORS = 2_000_000  # in all the binomial coefficients of one answer: a few seconds' work


def no_move_count(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> int:
    """How many of the C(len(deck), hand_size) hands allow no move.

    `build` is a named rule, or a function that says whether a card may go on a target.

    >>> no_move_count(8)
    76806714
    >>> no_move_count(8, build=lambda card, target: card.value + target.value == 13)
    85911576
    """
    deck = as_deck(deck)
    size = hand_size_in(deck, hand_size)
    polynomial = _stuck_polynomial(deck, rule_for(deck, build, wrap), size)
    return sum(coefficient * comb(power, size) for power, coefficient in polynomial.items())


def no_move_probability(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> Fraction:
    """The exact probability that a random hand allows no move.

    >>> no_move_probability(8)
    Fraction(753007, 7377825)
    >>> no_move_probability(2, build=lambda card, target: card.value == target.value)
    Fraction(16, 17)
    """
    stuck = no_move_count(hand_size, deck, build=build, wrap=wrap)
    return Fraction(stuck, comb(len(as_deck(deck)), hand_size))


def no_move_curve(
    deck: Deck | str = "standard", *, build: Build = None, wrap: bool = False
) -> list[Fraction]:
    """The exact probability of no move for each hand size from 0 to len(deck).

    >>> print(*no_move_curve(Deck(ranks=4, suits="S")))
    1 1 1/2 0 0
    """
    deck = as_deck(deck)
    polynomial = _stuck_polynomial(deck, rule_for(deck, build, wrap), len(deck))
    stuck = [0] * (max(polynomial) + 1)
    for power, coefficient in polynomial.items():
        for size, term in enumerate(_binomials(power, coefficient)):
            stuck[size] += term
    curve = list(map(Fraction, stuck, _binomials(len(deck))))
    return curve + [Fraction(0)] * (len(deck) + 1 - len(curve))


def _stuck_polynomial(deck: Deck, rule: Rule, hand_size: int) -> Polynomial:
    """The polynomial, once it is certain that hands of this size can be read off it quickly."""
    if hand_size > LARGEST_HAND:
        raise _too_large(hand_size, LARGEST_HAND, "")
    named = isinstance(rule.build, str)
    polynomial = chain_polynomial(deck, rule) if named else graph_polynomial(deck, rule)
    if named and len(deck) <= LARGEST_HAND:  # the whole curve of such a deck is always given
        return polynomial
    largest = max(SMALL_HAND, MOST_FACTORS // len(polynomial))
    if hand_size > largest:
        raise _too_large(hand_size, largest, " for this rule and deck")
    return polynomial


def _too_large(hand_size: int, largest: int, case: str) -> CardMathError:
    return CardMathError(
        f"Exact answers{case} go up to hands of {largest:,} cards, and this needs {hand_size:,}. "
        "Take fewer copies, or ask no_move_probability for one smaller hand size."
    )


def _binomials(n: int, times: int = 1) -> list[int]:
    """times * C(n, k), for k from 0 to n."""
    row = [times]
    for k in range(n):
        row.append(row[k] * (n - k) // (k + 1))
    return row
