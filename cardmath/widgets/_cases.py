"""The terms of the two counts of heads-up matchups, each with the test that picks out its matchups."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from cardmath import symmetry
from cardmath.core import PLACE, Deck, Hand
from cardmath.symmetry import rename

Matchup = tuple[Hand, ...]


class Case(NamedTuple):
    """A term of a count: its formula in the number of ranks, and the test that picks its matchups."""

    formula: str
    count: Callable[[int], int]
    test: Callable[[Hand, Hand], bool] = lambda a, b: True


def _matchups(cards: int) -> int:
    return comb(cards, 2) * comb(cards - 2, 2) // 2


def _holding(number: int, suit: str) -> Callable[[Hand, Hand], bool]:
    return lambda a, b: sum(card.suit == suit for card in a + b) == number


FIXED = {
    "identity": ("SHDC", {"all": Case("C(4n,2)·C(4n−2,2)/2", lambda n: _matchups(4 * n))}),
    "one swap": (
        "SHCD",
        {
            "no club": Case("C(2n,2)·C(2n−2,2)/2", lambda n: _matchups(2 * n), _holding(0, "C")),
            "one club": Case("n·C(2n,2)", lambda n: n * comb(2 * n, 2), _holding(1, "C")),
            "two clubs": Case("3·C(n,2)", lambda n: 3 * comb(n, 2), _holding(2, "C")),
        },
    ),
    "two swaps": (
        "HSCD",
        {
            "no spade": Case("3·C(n,2)", lambda n: 3 * comb(n, 2), _holding(0, "S")),
            "one spade": Case("3·n²", lambda n: 3 * n**2, _holding(1, "S")),
            "two spades": Case("3·C(n,2)", lambda n: 3 * comb(n, 2), _holding(2, "S")),
        },
    ),
    "3-cycle": ("SDCH", {"all": Case("C(n,2)·C(n−2,2)/2", _matchups)}),
    "4-cycle": ("HDCS", {"all": Case("n", lambda n: n)}),
}


def fixed_by(permutation: str, ranks: int) -> list[Matchup]:
    """A fixed matchup is two hands that stay in place, or two that change places."""
    hands: list[Hand] = list(combinations(sorted(Deck(ranks), key=PLACE.__getitem__), 2))
    image = {h: tuple(sorted((rename(c, permutation) for c in h), key=PLACE.__getitem__)) for h in hands}
    staying = combinations([hand for hand in hands if image[hand] == hand], 2)
    changing = [(a, b) for a, b in image.items() if a < b and image[b] == a]
    return [(a, b) for pairs in (staying, changing) for a, b in pairs if a[0] not in b and a[1] not in b]


def examples(matchups: Sequence[Matchup], number: int, again: int) -> list[Matchup]:
    """One matchup from each of `number` equal stretches of the list."""
    number, start = min(number, len(matchups)), Random(again).random()
    return [matchups[int((i + start) * len(matchups) / number)] for i in range(number)]


def _sharing(number: int, part: str) -> Callable[[Hand, Hand], bool]:
    return lambda a, b: len({getattr(c, part) for c in a} & {getattr(c, part) for c in b}) == number


KINDS = ("pair", "suited", "offsuit")
ENTRIES = {
    ("pair", "pair"): {
        "a rank": Case("n", lambda n: n, _sharing(1, "value")),
        "no rank": Case("n·(n−1)·3", lambda n: n * (n - 1) * 3, _sharing(0, "value")),
    },
    ("pair", "suited"): {
        "a rank": Case("n·(n−1)", lambda n: n * (n - 1), _sharing(1, "value")),
        "no rank": Case("n·C(n−1,2)·2", lambda n: n * comb(n - 1, 2) * 2, _sharing(0, "value")),
    },
    ("pair", "offsuit"): {
        "a rank": Case("n·(n−1)·2", lambda n: n * (n - 1) * 2, _sharing(1, "value")),
        "no rank": Case("n·C(n−1,2)·4", lambda n: n * comb(n - 1, 2) * 4, _sharing(0, "value")),
    },
    ("suited", "suited"): {
        "a suit": Case("C(n,2)·C(n−2,2)", lambda n: comb(n, 2) * comb(n - 2, 2), _sharing(1, "suit")),
        "no suit": Case("C(n,2)²", lambda n: comb(n, 2) ** 2, _sharing(0, "suit")),
    },
    ("suited", "offsuit"): {
        "a suit": Case("C(n,2)·(n−2)·(n−1)", lambda n: comb(n, 2) * (n - 2) * (n - 1), _sharing(1, "suit")),
        "no suit": Case("C(n,2)²", lambda n: comb(n, 2) ** 2, _sharing(0, "suit")),
    },
    ("offsuit", "offsuit"): {
        "no suit": Case("C(n,2)²", lambda n: comb(n, 2) ** 2, _sharing(0, "suit")),
        "one suit": Case("C(n,2)·2·(n−1)²", lambda n: comb(n, 2) * 2 * (n - 1) ** 2, _sharing(1, "suit")),
        "two suits": Case(
            "C(n,2)·(n−1 + (n−2)²)", lambda n: comb(n, 2) * (n - 1 + (n - 2) ** 2), _sharing(2, "suit")
        ),
    },
}


def _kind(hand: Hand) -> str:
    return (
        "pair" if hand[0].value == hand[1].value else "suited" if hand[0].suit == hand[1].suit else "offsuit"
    )


@cache
def ordered_classes(ranks: int) -> dict[tuple[str, str], list[Matchup]]:
    """A matchup from each ordered class, by the kinds of its two hands."""
    table: dict[tuple[str, str], list[Matchup]] = {(a, b): [] for a in KINDS for b in KINDS}
    for deal, _ in symmetry.classes((2, 2), Deck(ranks), ordered=True):
        table[_kind(deal.hands[0]), _kind(deal.hands[1])].append(deal.hands)
    return table
