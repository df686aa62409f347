"""How many hands have each number of moves: the method of lesson 13.

Walk along a chain. Taking t cards from a pile, after s from the pile before it, adds s * t moves.
For speed, the counts for 0, 1, 2, ... moves are the digits of one large integer, each `width` bits wide.
Adding two such integers adds their counts, and shifting by one digit gives every hand one more move.
"""

from itertools import pairwise
from math import comb

from cardmath.core import JOKER, CardMathError, Deck, as_deck, hand_size_in
from cardmath.solitaire._chains import chains
from cardmath.solitaire._rules import rule_for

Ways = list[int]  # for each number of cards taken so far, the packed counts

LARGEST_HAND = 200
MOST_WORK = 10**11  # bits shifted and added: a few seconds' work


def move_counts(
    hand_size: int = 8, deck: Deck | str = "standard", *, build: str | None = None, wrap: bool = False
) -> list[int]:
    """How many hands have 0, 1, 2, ... moves, up to the most that any hand has. `build` is a named rule.

    >>> move_counts(3, Deck(ranks=5, suits="S", copies=2))
    [32, 48, 40]
    """
    deck = as_deck(deck)
    size = hand_size_in(deck, hand_size)
    held: dict[tuple[int, str], int] = dict(deck.counts.items())
    rings = [
        [sum(held.get((value, suit), 0) for suit in suits) for value, suits in chain] + ([] if wrap else [0])
        for chain in chains(rule_for(deck, build, wrap))
    ]  # a chain is a ring with an empty pile between its ends
    width = 1 + min(len(deck), size * len(deck).bit_length())  # no count exceeds 2^cards, or cards^size
    if size > LARGEST_HAND or _work(rings, size, width) > MOST_WORK:
        raise CardMathError(
            f"Hands of {size:,} from these {len(deck):,} cards are too many to sort by moves. The limits are "
            f"{LARGEST_HAND} cards in a hand, and a few seconds' work. Take a smaller hand, or fewer copies."
        )
    ways = [comb(held.get(JOKER, 0), cards) for cards in range(size + 1)]
    for piles in rings:
        ways = _round_the_ring(ways, piles, width)
    packed = ways[size]
    return [(packed >> place) % (1 << width) for place in range(0, packed.bit_length(), width)]


def _round_the_ring(start: Ways, piles: list[int], width: int) -> Ways:
    """Suppose that the last pile gives so many cards, walk round, and keep the hands in which it did."""
    ends = []
    for last in range(min(piles[-1] + 1, len(start))):
        by_taken = {last: start}
        for pile in piles:
            by_taken = {t: _take(by_taken, t, pile, width) for t in range(min(pile + 1, len(start)))}
        ends.append(by_taken[last])
    return [sum(counts) for counts in zip(*ends)]


def _take(by_taken: dict[int, Ways], t: int, pile: int, width: int) -> Ways:
    """Take t cards from the next pile, whatever number s the pile before it gave."""
    shifted = [
        [counts << (width * s * t) for counts in ways[: len(ways) - t]] for s, ways in by_taken.items()
    ]
    choices = comb(pile, t)
    return [0] * t + [choices * sum(counts) for counts in zip(*shifted)]


def _work(rings: list[list[int]], size: int, width: int) -> int:
    """The number of shifts, times the bits in each. Even the shortest costs as much as 2,000 bits."""
    shifts = 0
    moves = 0
    for piles in rings:
        takes = [min(pile, size) for pile in [piles[-1], *piles]]
        shifts += (takes[0] + 1) * (size + 1) * sum((s + 1) * (t + 1) for s, t in pairwise(takes))
        moves += sum(s * t for s, t in pairwise(takes))
    return shifts * (2_000 + width * min(moves, size * size // 4))
