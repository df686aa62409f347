"""Keys for the exercises of lesson 11. Each works out its answer when it is asked."""

from fractions import Fraction
from itertools import combinations, product
from math import comb, factorial
from typing import Any

from cardmath.judging import Count, Key, Mistake
from cardmath.symmetry import acting_on, coloring_table

DIVIDED = "You divided by the number of permutations. The identity is not the only one that fixes something."
OPPOSITE = [(0, 5), (1, 3), (2, 4)]  # the faces of the cube, numbered as in the lesson


def _classes(group: Any, colors: int | tuple[int, ...]) -> int:
    return coloring_table(group, colors).classes


def _cube(mirrors: bool = False) -> Any:
    from sympy.combinatorics import Permutation, PermutationGroup

    moves = [Permutation(1, 2, 3, 4, size=6), Permutation(0, 1, 5, 3, size=6)]
    if mirrors:
        moves.append(Permutation(0, 5))
    return PermutationGroup(*moves)


def bracelet_eight() -> Key:
    from sympy.combinatorics import CyclicGroup, DihedralGroup

    patterns, turns_only = comb(8, 3) * comb(5, 3), _classes(CyclicGroup(8), (3, 3, 2))
    return Count(
        _classes(DihedralGroup(8), (3, 3, 2)),
        [
            Mistake(turns_only, "You used only the turns. The bracelet can also be flipped over."),
            Mistake(Fraction(patterns, 16), DIVIDED),
            Mistake(patterns, "These are the patterns themselves. Count their classes."),
            Mistake(
                _classes(DihedralGroup(8), 3),
                "This allows any numbers of the three colours. Pick out one coefficient.",
            ),
        ],
    )


def swap_fixes_graphs() -> Key:
    def fixed(singles: int, doubles: int) -> int:
        return sum(comb(doubles, taken) * comb(singles, 4 - 2 * taken) for taken in range(3))

    return Count(
        fixed(4, 3),
        [
            Mistake(
                fixed(3, 1), "You used the cycles of the vertices. It is the ten pairs that are painted."
            ),
            Mistake(fixed(3, 3), "You left out the pair 01. Turned end for end, it is the same pair."),
            Mistake(fixed(4, 0), "You kept every edge in place. The edges 02 and 12 may change places."),
            Mistake(2 ** (4 + 3), "These are all the graphs that it fixes. Keep those with four edges."),
            Mistake(comb(4 + 3, 4), "You chose four cycles. A cycle of length 2 brings two edges."),
            Mistake(comb(5, 2) * fixed(4, 3), "This is for all ten swaps. The question is about one."),
        ],
    )


def four_note_chords() -> Key:
    from sympy.combinatorics import CyclicGroup, DihedralGroup

    return Count(
        _classes(DihedralGroup(12), (4, 8)),
        [
            Mistake(_classes(CyclicGroup(12), (4, 8)), "You used only the turns. Inverting flips the ring."),
            Mistake(Fraction(comb(12, 4), 24), DIVIDED),
            Mistake(_classes(DihedralGroup(12), (3, 9)), "This is the count for three notes."),
            Mistake(
                _classes(DihedralGroup(12), 2), "These are the chords of all sizes. Pick out four notes."
            ),
            Mistake(comb(12, 4), "These are the chords themselves. Count their classes."),
        ],
    )


def cube_corners() -> Key:
    corners = list(product(*OPPOSITE))
    edges = [pair for pair in combinations(range(6), 2) if pair not in OPPOSITE]
    return Count(
        _classes(acting_on(_cube(), corners), (4, 4)),
        [
            Mistake(Fraction(comb(8, 4), 24), DIVIDED),
            Mistake(
                _classes(acting_on(_cube(mirrors=True), corners), (4, 4)),
                "You counted two mirror images as one. No rotation turns one into the other.",
            ),
            Mistake(
                _classes(acting_on(_cube(), corners), 2),
                "This allows any number of black corners. Pick out one coefficient.",
            ),
            Mistake(
                _classes(acting_on(_cube(), edges), (4, 8)),
                "You painted four edges. The corners have other cycles.",
            ),
            Mistake(comb(8, 4), "These are the paintings themselves. Count their classes."),
        ],
    )


def numbered_dice() -> Key:
    once_each = (1,) * 6
    return Count(
        _classes(_cube(), once_each),
        [
            Mistake(factorial(6), "You held the die still. Turning it does not make a new die."),
            Mistake(factorial(5), "With the 1 on top, the die can still be turned four ways."),
            Mistake(
                _classes(_cube(mirrors=True), once_each),
                "You counted mirror images as one. No rotation turns a die into its mirror image.",
            ),
            Mistake(_classes(_cube(), 6), "You let a number be used twice. Each is used exactly once."),
        ],
    )


EXERCISES = (bracelet_eight, swap_fixes_graphs, four_note_chords, cube_corners, numbered_dice)
