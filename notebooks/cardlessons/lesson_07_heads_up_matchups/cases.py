"""The terms of Burnside's count of matchups, each with the test that picks out its matchups.

A matchup has at most four ranks. So we list only *patterns*: matchups whose values are exactly 1 to r,
with 1 standing for the highest rank. In a deck of n ranks, such a pattern stands for C(n, r) matchups.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, cycle
from math import comb
from random import Random
from typing import NamedTuple

from cardlessons.lesson_07_heads_up_matchups.formulas import matchups, with_one_pair, with_two_pairs
from cardmath.core import SUITS, Card, Hand
from cardmath.symmetry import rename

Matchup = tuple[Hand, ...]


class Case(NamedTuple):
    """A term of a count: its formula in the number of ranks, and the test that picks its matchups."""

    formula: str
    count: Callable[[int], int]
    test: Callable[[Hand, Hand], bool] = lambda a, b: True


def _holding(number: int, suit: str) -> Callable[[Hand, Hand], bool]:
    return lambda a, b: sum(card.suit == suit for card in a + b) == number


FIXED = {
    "identity": ("SHDC", {"all": Case("C(4n,2)·C(4n−2,2)/2", lambda n: matchups(4 * n))}),
    "one swap": (
        "SHCD",
        {
            "no club": Case("C(2n,2)·C(2n−2,2)/2", lambda n: matchups(2 * n), _holding(0, "C")),
            "one club": Case("n·C(2n,2)", lambda n: with_one_pair(n, 2 * n), _holding(1, "C")),
            "two clubs": Case("3·C(n,2)", with_two_pairs, _holding(2, "C")),
        },
    ),
    "two swaps": (
        "HSCD",
        {
            "no spade": Case("3·C(n,2)", with_two_pairs, _holding(0, "S")),
            "one spade": Case("3·n²", lambda n: 3 * n**2, _holding(1, "S")),
            "two spades": Case("3·C(n,2)", with_two_pairs, _holding(2, "S")),
        },
    ),
    "3-cycle": ("SDCH", {"all": Case("C(n,2)·C(n−2,2)/2", matchups)}),
    "4-cycle": ("HDCS", {"all": Case("n", lambda n: n)}),
}

PRINTED = {"identity": 812_175, "one swap": 49_231, "two swaps": 819, "3-cycle": 2_145, "4-cycle": 13}


def fate(permutation: str, matchup: Matchup) -> str:
    """What the permutation does to the two hands: "kept", "exchanged" or "not fixed"."""
    before = [set(hand) for hand in matchup]
    after = [{rename(card, permutation) for card in hand} for hand in matchup]
    if after == before:
        return "kept"
    return "exchanged" if after == before[::-1] else "not fixed"


def _values(matchup: Matchup) -> set[int]:
    return {card.value for hand in matchup for card in hand}


def is_pattern(matchup: Matchup) -> bool:
    values = _values(matchup)
    return max(values) == len(values)


@cache
def fixed_patterns() -> dict[str, list[Matchup]]:
    """For each permutation of FIXED, the patterns that it fixes."""
    hands: list[Hand] = list(combinations([Card(value, suit) for value in range(1, 5) for suit in SUITS], 2))
    pairs = [(a, b) for a, b in combinations(hands, 2) if a[0] not in b and a[1] not in b]
    patterns = list(filter(is_pattern, pairs))
    table: dict[str, list[Matchup]] = {}
    for permutation, _ in FIXED.values():
        image = {hand: {rename(card, permutation) for card in hand} for hand in hands}
        table[permutation] = [
            (a, b) for a, b in patterns if (image[a], image[b]) in (({*a}, {*b}), ({*b}, {*a}))
        ]
    return table


def how_many(patterns: Sequence[Matchup], ranks: int) -> int:
    """The number of matchups that the patterns stand for."""
    return sum(comb(ranks, len(_values(pattern))) for pattern in patterns)


def _filled(pattern: Matchup, values: Sequence[int]) -> Matchup:
    return tuple(tuple(Card(values[card.value - 1], card.suit) for card in hand) for hand in pattern)


def examples(patterns: Sequence[Matchup], ranks: int, most: int, again: int) -> list[Matchup]:
    """All the matchups of these patterns if there are few. Otherwise `most`, in as many suits as may be."""
    high_to_low = [1, *range(ranks, 1, -1)]
    choices = {used: list(combinations(high_to_low, used)) for used in range(1, 5)}
    possible = [(pattern, ways) for pattern in patterns if (ways := choices[len(_values(pattern))])]
    if sum(len(ways) for _, ways in possible) <= most:
        return [_filled(pattern, values) for pattern, ways in possible for values in ways]
    by_suits: dict[str, list[tuple[Matchup, list[tuple[int, ...]]]]] = {}
    for (a, b), ways in possible:
        by_suits.setdefault("".join(card.suit for card in a + b), []).append(((a, b), ways))
    random = Random(again)
    groups = cycle(random.sample(list(by_suits.values()), len(by_suits)))
    found: list[Matchup] = []
    while len(found) < most:
        pattern, ways = random.choice(next(groups))
        if (matchup := _filled(pattern, random.choice(ways))) not in found:
            found.append(matchup)
    return found
