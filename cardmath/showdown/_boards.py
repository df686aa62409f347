"""Counting wins, ties and losses without visiting each board: the method of lesson 10.

With flushes ignored, only the board's ranks matter. A flush needs three board cards of its suit, so a
board allows one in at most one suit. Each suit therefore adds a correction of its own, which depends
only on the players' ranks and on which of their cards have that suit.
"""

from functools import cache, lru_cache, reduce
from math import comb
from typing import NamedTuple

import numpy as np

from cardmath.core import SUITS, Hand
from cardmath.showdown._ranking import (
    BITS,
    MASKS,
    SIZE,
    Array,
    flush_scores,
    layers,
    multisets,
    plain_scores,
    strength,
    with_card,
)

Ranks = tuple[int, ...]
Tally = tuple[int, int, int]  # wins, ties, losses

_KEY = 6 ** np.arange(13, dtype=np.int64)  # rank counts as the digits of one number


class Block(NamedTuple):
    """The boards with a given number of cards in one suit, as a grid."""

    suited: Array  # for each row, the mask of the ranks in the suit
    others: Array  # for each column, the rank counts of the other cards
    board: Array  # for each cell, the board's place among `_boards()`


@cache
def _boards() -> Array:
    """The rank counts of every board, in order of key."""
    boards = multisets(5)
    return boards[np.argsort(boards @ _KEY)]


@cache
def _board_layers() -> list[Array]:
    return layers(_boards())


@cache
def _block(in_suit: int) -> Block:
    suited, others = MASKS[in_suit == SIZE], multisets(5 - in_suit)
    keys = ((suited[:, None] & BITS > 0) @ _KEY)[:, None] + others @ _KEY
    return Block(suited, others, np.searchsorted(_boards() @ _KEY, keys))


@cache
def _plain(ranks: Ranks) -> Array:
    """A hand's strength on every board, with flushes ignored."""
    return strength(plain_scores(reduce(with_card, ranks, _board_layers())))


@cache
def _plain_in_block(ranks: Ranks, in_suit: int) -> Array:
    return np.asarray(_plain(ranks)[_block(in_suit).board])


@cache
def _flushes() -> Array:
    return strength(flush_scores())


@cache
def _true(ranks: Ranks, mask: int, in_suit: int) -> Array:
    """A hand's strength on each board of a block, when the ranks in `mask` are the ones in the suit."""
    flush = _flushes()[_block(in_suit).suited | mask, None]
    return np.asarray(np.maximum(_plain_in_block(ranks, in_suit), flush))


@cache
def _choices(in_suit: int, rank: int, taken: int) -> Array:
    """For each column of a block, the ways to pick its cards of one rank from the other three suits.

    With `in_suit` 0 no suit is set apart: the columns are all the boards, from all four suits.
    """
    counts, copies = (_block(in_suit).others, 3) if in_suit else (_boards(), 4)
    return np.array([comb(copies - taken, k) for k in range(5)], dtype=np.float32).take(counts[:, rank])


def _ways(in_suit: int, taken: Ranks) -> Array:
    """For each column, how many sets of cards have its ranks, once the players have `taken` theirs."""
    return reduce(np.multiply, [_choices(in_suit, rank, taken.count(rank)) for rank in range(13)])


_column_ways = cache(_ways)


@cache
def _row_ways(in_suit: int, mask: int) -> Array:
    return np.asarray(_block(in_suit).suited & mask == 0, dtype=np.float32)


@cache
def _without_flushes(a: Ranks, b: Ranks) -> Tally:
    ways = _ways(0, a + b)
    wins, losses = int(ways @ (_plain(a) > _plain(b))), int(ways @ (_plain(a) < _plain(b)))
    return wins, comb(48, 5) - wins - losses, losses


def _outcomes(first: Array, second: Array) -> Array:
    """Two grids of ones and zeros: where the first hand wins, and where it loses."""
    grids = np.empty((2, *first.shape), dtype=bool)
    np.greater(first, second, out=grids[0])
    np.less(first, second, out=grids[1])
    return grids.view(np.int8)


@lru_cache(maxsize=64)
def _plain_outcomes(a: Ranks, b: Ranks, in_suit: int) -> Array:
    return _outcomes(_plain_in_block(a, in_suit), _plain_in_block(b, in_suit))


@cache
def _correction(a: Ranks, b: Ranks, mask_a: int, mask_b: int) -> Tally:
    """What flushes in one suit change. The masks say which of each player's ranks are in that suit."""
    others = [*a, *b]
    for rank in {*a, *b}:
        if (mask_a | mask_b) >> rank & 1:
            others.remove(rank)
    taken, wins, losses = tuple(sorted(others)), 0, 0
    for in_suit in range(5 - max(mask_a.bit_count(), mask_b.bit_count()), 6):
        true = _outcomes(_true(a, mask_a, in_suit), _true(b, mask_b, in_suit))
        change = (true - _plain_outcomes(a, b, in_suit)).astype(np.float32)  # exact: every sum is below 2**24
        won, lost = (_row_ways(in_suit, mask_a | mask_b) @ change @ _column_ways(in_suit, taken)).tolist()
        wins, losses = wins + int(won), losses + int(lost)
    return wins, -wins - losses, losses


@cache
def _describe(hand: Hand) -> tuple[Ranks, list[int]]:
    """A hand's ranks, and their mask in each suit."""
    ranks = [(card.value - 2) % 13 for card in hand]
    masks = [sum(1 << rank for rank, card in zip(ranks, hand) if card.suit == suit) for suit in SUITS]
    return tuple(sorted(ranks)), masks


def parts(first: Hand, second: Hand) -> list[Tally]:
    """The first hand's tally with flushes ignored, and then the correction for each suit."""
    (a, masks_a), (b, masks_b) = _describe(first), _describe(second)
    return [_without_flushes(a, b), *(_correction(a, b, *masks) for masks in zip(masks_a, masks_b))]


def tally(first: Hand, second: Hand) -> Tally:
    wins, ties, losses = map(sum, zip(*parts(first, second)))
    return wins, ties, losses


def ranks_of(hand: Hand) -> Ranks:
    return _describe(hand)[0]
