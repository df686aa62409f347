"""Versions and keys for the homework on Part II. Its deck has trumps: suitless cards, all different."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import comb

from cardmath._deck import Deck
from cardmath._exercises.judging import Count, Function, Key
from cardmath.homework._version import Version
from cardmath.symmetry import coloring_table
from cardmath.symmetry._fixed import card_cycles, fixed_deals
from cardmath.symmetry._group import group
from cardmath.symmetry._shape import Shape


def _block_hands(blocks: Sequence[int], k: int) -> int:
    """The hands of k cards that are made of whole blocks."""
    ways = Counter({0: 1})
    for length in blocks:
        ways += Counter({size + length: count for size, count in ways.items()})
    return ways[k]


def _rings(beads: int, colors: int, flips: bool) -> int:
    from sympy.combinatorics import CyclicGroup, DihedralGroup

    return coloring_table((DihedralGroup if flips else CyclicGroup)(beads), colors).classes


class Symmetry(Version):
    _NAME = "symmetry"
    _CHOICES = {
        "ranks": range(5, 14),
        "trumps": range(4, 34),
        "hand_size": range(4, 9),
        "ordered": (False, True),
    }
    _PRACTICE = {"ranks": 4, "trumps": 4, "hand_size": 4, "ordered": False}

    ranks: int
    trumps: int
    hand_size: int
    ordered: bool

    def _fixed(self, permutation: str, hands: tuple[int, ...], ordered: bool = False) -> int:
        shape = Shape(hands, (), ordered, Deck(self.ranks))
        return fixed_deals(shape, card_cycles(shape, permutation) + Counter({(1, 1): self.trumps}))

    def _classes(self, hands: tuple[int, ...], ordered: bool = False) -> int:
        return sum(self._fixed(g, hands, ordered) for g in group(Deck(self.ranks))) // 24

    def _q1(self) -> Key:
        return Count(
            _rings(self.ranks, self.trumps, False),
            {"You let the ring be flipped over.": _rings(self.ranks, self.trumps, True)},
        )

    def _q2(self) -> Key:
        return Count(
            self._fixed("SDCH", (self.hand_size,)),
            {"You left out the blocks of three cards.": comb(self.ranks + self.trumps, self.hand_size)},
        )

    def _q3(self) -> Key:
        blocks = [[3], [1] * 6, [2] * 5, [4, 1, 3, 1, 2, 2], [1] * 26 + [2] * 13]
        return Function(_block_hands, cases=[([1, 1, 2, 3], 3), *product(blocks, range(8))])

    def _q4(self) -> Key:
        return Count(self._classes((self.hand_size,)))

    def _q5(self) -> Key:
        n = self.ranks
        return Count(
            n * comb(2 * n + self.trumps, 2),
            {"You left out the trumps. The swap does not touch them either.": n * comb(2 * n, 2)},
        )

    def _q6(self) -> Key:
        fixed = self._fixed("HSCD", (2, 2))
        classmates = fixed + 2 * (2 * self.ranks) * comb(self.trumps, 2)
        return Count(fixed, {"This is the classmate's count, with the mistake still in it.": classmates})

    def _q8(self) -> Key:
        return Count(
            self._classes((2, 2), self.ordered),
            {
                "This is for the other value of hw.ordered.": self._classes((2, 2), not self.ordered),
                "A 4-cycle also fixes four trumps.": self._classes((2, 2), self.ordered)
                - Fraction(6 * 3 * comb(self.trumps, 4) * (1 + self.ordered), 24),
            },
        )

    def _q9(self) -> Key:
        return Function(
            lambda beads, colors: _rings(beads, colors, True),
            {"You used only the turns.": lambda beads, colors: _rings(beads, colors, False)},
            cases=[(6, 2), *product([3, 4, 5, 8, 9, 12, 25, 30], [1, 2, 3, 7])],
        )
