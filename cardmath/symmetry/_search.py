"""Listing the canonical deals with NumPy, one card at a time.

A canonical deal begins with a canonical partial deal. So we extend each canonical partial deal by
every card that may follow, and throw out those that some permutation would improve.

Deals are the columns of an array, with a row for each card dealt. A hand's key is the sum of its
cards' weights, which are so far apart that a larger key means an earlier hand.
"""

from collections.abc import Iterable
from itertools import accumulate, combinations, pairwise, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardmath.core import PLACE, Card, Hand
from cardmath.symmetry._group import group, rename
from cardmath.symmetry._shape import Shape

Array = NDArray[Any]
Span = tuple[int, int]  # the rows that hold one seat's cards
Seats = Iterable[tuple[Hand, ...]]  # for each deal, the hands at some of its seats


def canonical_deals(shape: Shape) -> tuple[Seats, Seats, list[int]]:
    """The hands of every canonical deal, the board of each, and the size of each one's class."""
    cards = sorted(shape.deck.counts, key=PLACE.__getitem__)
    copies = np.array([shape.deck.counts[card] for card in cards])
    weights = _weights(shape, cards)
    spans = list(pairwise(accumulate(shape.sizes, initial=0)))

    deals = np.zeros((0, 1), dtype=np.uint8)
    fixers = np.array([len(weights)])
    for seat, (start, end) in enumerate(spans):
        for row in range(start, end):
            deals = _extend(deals, copies, same_hand=row > start)
            full = seat + (row == end - 1)  # a hand still being dealt is not exchanged with a full one
            teams = [[s for s in team if s < full and shape.sizes[s]] for team in shape.teams()]
            deals, fixers = _keep_canonical(deals, weights, spans[: seat + 1], teams)

    seats = [_hands(deals[start:end], cards, weights[0]) for start, end in spans]
    hands, board = seats[: len(shape.hands)], seats[len(shape.hands) :]
    sizes = len(weights) // fixers  # the orbit-stabiliser theorem
    return zip(*hands) if hands else repeat(()), zip(*board) if board else repeat(()), sizes.tolist()


def _weights(shape: Shape, cards: list[Card]) -> list[Array]:
    """For each permutation, the weight of every card once it is renamed. The identity is first."""
    base = min(shape.copies, max(shape.sizes, default=1)) + 1
    weight = {card: base**power for power, card in enumerate(reversed(cards))}
    dtype = np.int64 if base ** len(cards) < 2**63 else object
    return [np.array([weight[rename(card, g)] for card in cards], dtype) for g in group(shape.deck)]


def _hands(rows: Array, cards: list[Card], weight: Array) -> list[Hand]:
    """One seat's hand in every deal. Each different hand is built only once."""
    _, first, which = np.unique(weight[rows].sum(axis=0), return_index=True, return_inverse=True)
    hands = [tuple(cards[place] for place in hand) for hand in rows[:, first].T.tolist()]
    return [hands[i] for i in which.tolist()]


def _extend(deals: Array, copies: Array, same_hand: bool) -> Array:
    """Every deal with one more card that the deck still has. Cards within a hand come in order."""
    cards = np.arange(len(copies), dtype=np.uint8)
    used = np.zeros((deals.shape[1], len(cards)), dtype=np.uint8)
    for row in deals:
        used[np.arange(len(row)), row] += 1
    allowed = used < copies
    if same_hand:
        allowed &= cards >= deals[-1][:, None]
    which, card = np.nonzero(allowed)
    return np.vstack([deals.take(which, axis=1), cards[card]])


def _keep_canonical(
    deals: Array, weights: list[Array], spans: list[Span], teams: list[list[int]]
) -> tuple[Array, Array]:
    """The deals that no permutation improves, and how many permutations fix each of them."""

    def keys(weight: Array) -> list[Array]:
        return [weight.take(deals[start:end]).sum(axis=0) for start, end in spans]

    own = keys(weights[0])
    fixers = np.zeros(deals.shape[1], dtype=np.uint8)
    for weight in weights:
        image = keys(weight)
        for a, b in (pair for team in teams for pair in combinations(team, 2)):  # sort each team's hands
            image[a], image[b] = np.maximum(image[a], image[b]), np.minimum(image[a], image[b])
        better, same = np.zeros(len(fixers), dtype=bool), np.ones(len(fixers), dtype=bool)
        for theirs, mine in zip(image, own):
            better |= same & (theirs > mine)
            same &= theirs == mine
        fixers += same
        if better.any():
            keep = np.flatnonzero(~better)
            deals = deals.take(keep, axis=1)
            fixers = fixers[keep]
            own = [key[keep] for key in own]
    return deals, fixers
