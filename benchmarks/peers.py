"""The same answers by other means, each written as a competent user of that tool would write it."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from typing import Any

import icepool
import numpy as np
from phevaluator import evaluate_cards
from sympy.combinatorics import SymmetricGroup


class _Stuck(icepool.MultisetEvaluator):
    """Goes through the piles of both chains in order. A pile is (chain, value)."""

    def initial_state(self, order: Any, outcomes: Any, *sizes: Any) -> Any:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder()
        return False, True

    def next_state(self, state: Any, order: Any, pile: Any, count: int) -> Any:
        last_used, stuck = state
        stuck = stuck and not (count and last_used and pile[1] > 1)
        return stuck and count > 0, stuck

    def final_outcome(self, state: Any, order: Any, outcomes: Any, *sizes: Any) -> Any:
        return state[1]


def icepool_no_move(sizes: range, copies: int) -> list[Fraction]:
    deck = icepool.Deck({(chain, value): 2 * copies for chain in (0, 1) for value in range(1, 14)})
    evaluator = _Stuck()
    return [evaluator.evaluate(deck.deal(size)).probability(True) for size in sizes]


def numpy_simulation(trials: int) -> float:
    """Shuffle by argsort, and test all pairs."""
    random, hits, block = np.random.default_rng(1), 0, 10_000
    for _ in range(trials // block):
        hands = random.random((block, 52)).argsort(axis=1)[:, :8].astype(np.int8)
        value, red = hands % 13, hands // 26
        moves = (value[:, :, None] + 1 == value[:, None, :]) & (red[:, :, None] != red[:, None, :])
        hits += block - int(moves.any(axis=(1, 2)).sum())
    return hits / trials


_HANDS = list(combinations(range(52), 2))


def _images(suits: Any) -> list[int]:
    """Where a suit permutation sends each hand, by index."""
    index = {hand: i for i, hand in enumerate(_HANDS)}
    new = [card - card % 4 + suits[card % 4] for card in range(52)]
    return [index[min(new[a], new[b]), max(new[a], new[b])] for a, b in _HANDS]


def _matchups() -> list[tuple[int, int]]:
    masks = [1 << a | 1 << b for a, b in _HANDS]
    return [(i, j) for i, j in combinations(range(len(masks)), 2) if not masks[i] & masks[j]]


def sympy_burnside() -> int:
    """One loop over the matchups for each of SymPy's conjugacy classes."""
    matchups, dots = _matchups(), 0
    for kind in SymmetricGroup(4).conjugacy_classes():
        image = _images(next(iter(kind)).array_form)
        dots += len(kind) * sum(
            1 for i, j in matchups if (image[i] == i and image[j] == j) or (image[i] == j and image[j] == i)
        )
    return dots // 24


def python_class_sizes() -> Counter[tuple[int, int]]:
    """Name each matchup by the least of its 24 images."""
    tables = [_images(suits) for suits in permutations(range(4))]
    return Counter(
        min([(t[i], t[j]) if t[i] < t[j] else (t[j], t[i]) for t in tables]) for i, j in _matchups()
    )


def phevaluator_matchup(first: str, second: str) -> tuple[int, int, int]:
    """Wins, ties and losses, board by board. Cards go in as numbers, which is the quickest way."""
    a, b, c, d = (4 * "23456789TJQKA".index(r) + "cdhs".index(s) for r, s in f"{first} {second}".split())
    wins = ties = losses = 0
    for board in combinations([card for card in range(52) if card not in (a, b, c, d)], 5):
        mine, theirs = evaluate_cards(a, b, *board), evaluate_cards(c, d, *board)
        if mine < theirs:
            wins += 1
        elif mine == theirs:
            ties += 1
        else:
            losses += 1
    return wins, ties, losses
