"""Polynomials that count hands: the coefficient of x^k is the number of hands of k cards.

Stuck hands are counted in y = 1 + x, where there are few terms however many copies the deck holds.
"""

Polynomial = dict[int, int]  # power -> coefficient


def used(pile: int) -> Polynomial:
    """The ways to take at least one card from a pile: y^pile - 1."""
    return {pile: 1, 0: -1} if pile else {}


def plus_product(start: Polynomial, first: Polynomial, second: Polynomial) -> Polynomial:
    """start + first * second"""
    total = start.copy()
    for i, a in first.items():
        for j, b in second.items():
            total[i + j] = total.get(i + j, 0) + a * b
    return total


def plus(first: Polynomial, second: Polynomial) -> Polynomial:
    return plus_product(first, {0: 1}, second)


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    return plus_product({}, first, second)
