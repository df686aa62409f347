"""The strength of poker hands of five to seven cards, for whole arrays of hands at once.

Ranks run from 0 (a two) to 12 (an ace), and a set of ranks is a mask of 13 bits. Comparing two masks
with equally many bits compares their highest ranks first, which is just how poker breaks ties.
"""

from functools import cache
from itertools import combinations_with_replacement, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

BITS = 1 << np.arange(13)
MASKS = np.arange(1 << 13)
SIZE = np.bitwise_count(MASKS)


def multisets(size: int) -> Array:
    """Every way to hold `size` cards with at most four of a rank, as rows of 13 counts."""
    ranks = np.array(list(combinations_with_replacement(range(13), size)), dtype=np.int8)
    counts = np.eye(13, dtype=np.int8)[ranks].sum(axis=1, dtype=np.int8)
    return np.asarray(counts[counts.max(axis=1) <= 4])


@cache
def _highest(number: int) -> Array:
    """For each mask, its `number` highest ranks."""
    kept = MASKS
    for _ in range(13 - number):
        kept = np.where(SIZE[kept] > number, kept & (kept - 1), kept)  # drop the lowest
    return kept


@cache
def _straights() -> Array:
    """For each mask, its best straight: 1 for ace to five, up to 10 for ten to ace; or 0."""
    best = np.zeros_like(MASKS)
    for height, run in enumerate([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))], 1):
        best[MASKS & run == run] = height
    return best


def _score(category: int, first: Array, then: Array | int = 0) -> Array:
    return category << 26 | first << 13 | then


def layers(counts: Array) -> list[Array]:
    """For each row of 13 rank counts, the masks of the ranks held at least 1, 2, 3 and 4 times."""
    return [(counts >= least) @ BITS for least in (1, 2, 3, 4)]


def with_card(held: list[Array], rank: int) -> list[Array]:
    """The layers after one more card: its rank joins each layer if it was in the one below."""
    bit = 1 << rank
    return [held[0] | bit, *(layer | (below & bit) for below, layer in pairwise(held))]


def plain_scores(hands: list[Array]) -> Array:
    """The score of the best five cards, flushes aside, for hands given by their layers."""
    held, pairs, trips, quads = hands
    three, twos, straight = _highest(1)[trips], _highest(2)[pairs], _straights()[held]
    two = _highest(1)[pairs & ~three]
    best_first = [
        (quads > 0, _score(QUADS, quads, _highest(1)[held & ~quads])),
        ((three > 0) & (two > 0), _score(FULL_HOUSE, three, two)),
        (straight > 0, _score(STRAIGHT, straight)),
        (three > 0, _score(TRIPS, three, _highest(2)[held & ~three])),
        (SIZE[pairs] > 1, _score(TWO_PAIR, twos, _highest(1)[held & ~twos])),
        (pairs > 0, _score(PAIR, pairs, _highest(3)[held & ~pairs])),
    ]
    return np.select(
        [test for test, _ in best_first], [s for _, s in best_first], _score(HIGH_CARD, _highest(5)[held])
    )


@cache
def flush_scores() -> Array:
    """For each mask of ranks held in one suit, the score of the best flush, or 0 if there is none."""
    flushes = np.where(SIZE >= 5, _score(FLUSH, _highest(5)), 0)
    return np.where(_straights() > 0, _score(STRAIGHT_FLUSH, _straights()), flushes)


@cache
def all_scores() -> Array:
    """The score of each kind of five-card hand, from worst to best."""
    return np.sort(np.concatenate([plain_scores(layers(multisets(5))), flush_scores()[SIZE == 5]]))


def strength(scores: Array) -> Array:
    """Each score's place among all scores. These are small numbers, and so quicker to compare."""
    return np.searchsorted(all_scores(), scores).astype(np.int16)
