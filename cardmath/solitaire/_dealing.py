"""Dealing many hands at once with NumPy. A hand is a 64-bit mask with one bit for each card.

Lesson 01 deals the plain way. Masks are used here because they are many times faster. Nothing here
knows about chains or polynomials, so the simulation is an independent check on the exact count.
"""

import numpy as np
from numpy.typing import NDArray

from cardmath.core import Deck
from cardmath.solitaire._rules import Rule

Masks = NDArray[np.uint64]

_ONE = np.uint64(1)


class Dealer:
    """Deals blocks of random hands and counts the stuck ones."""

    BLOCK = 8_192  # hands at a time: few enough to stay in the processor's cache

    def __init__(self, deck: Deck, hand_size: int, rule: Rule, seed: int | None) -> None:
        self.hand_size = hand_size
        self.random = np.random.default_rng(seed)
        # A deck too large for a bit per physical card gets a bit per different card.
        self.small = len(deck) <= 64
        self.cards = list(deck if self.small else deck.counts)
        self.copies = list(deck.counts.values())
        self.effort = max(hand_size, 1) if self.small else 50 + 2 * min(hand_size, 500)
        allowed = np.array([[rule.allows(a, b) for b in self.cards] for a in self.cards], dtype=bool, ndmin=2)
        self.goes_on_its_twin = np.flatnonzero(allowed.diagonal())
        np.fill_diagonal(allowed, False)
        targets = _masks(allowed)  # for each card, the cards that it may go on
        # For each run of 16 cards, a table of the targets of every choice among them.
        self.tables = [_unions(targets[first : first + 16]) for first in range(0, len(self.cards), 16)]

    def count_stuck(self, hands: int) -> int:
        """Deal this many hands. How many have no move?"""
        stuck = self._stuck(self._deal(hands)) if self.small else self._stuck_in_large_deck(hands)
        return int(np.count_nonzero(stuck))

    def _stuck_in_large_deck(self, hands: int) -> NDArray[np.bool_]:
        """Draw how many copies of each card each hand holds. Two copies can make a move between them."""
        method = "count" if self.hand_size < 500 else "marginals"
        held = self.random.multivariate_hypergeometric(self.copies, self.hand_size, hands, method)  # type: ignore[arg-type]
        twins = (held[:, self.goes_on_its_twin] > 1).any(axis=1)
        return self._stuck(_masks(held > 0)) & ~twins

    def _deal(self, hands: int) -> Masks:
        """Floyd's method: draw from cards 0 to `last`, and take `last` itself in place of a repeat."""
        held = np.zeros(hands, dtype=np.uint64)
        for last in range(len(self.cards) - self.hand_size, len(self.cards)):
            card = _ONE << self.random.integers(0, last + 1, hands, dtype=np.uint16)
            is_repeat = (held & card) != 0
            held |= card | (is_repeat << np.uint64(last))
        return held

    def _stuck(self, held: Masks) -> NDArray[np.bool_]:
        """A hand is stuck if it holds none of the cards that its own cards could go on."""
        quarters = held.astype("<u8", copy=False).view("<u2").reshape(-1, 4)
        targets = np.zeros_like(held)
        for table, quarter in zip(self.tables, quarters.T):
            targets |= table.take(quarter)
        return ~(held & targets).astype(bool)


def _masks(rows: NDArray[np.bool_]) -> Masks:
    """Each row of up to 64 truth values as one mask."""
    padded = np.zeros((len(rows), 64), dtype=bool)
    padded[:, : rows.shape[1]] = rows
    return np.packbits(padded, bitorder="little").view("<u8")


def _unions(masks: Masks) -> Masks:
    """A table whose entry i is the union of the masks that the bits of i pick."""
    table = np.zeros(1, dtype=np.uint64)
    for mask in masks:
        table = np.concatenate([table, table | mask])
    return table
