"""Burnside's lemma beyond cards: colourings of the points that a SymPy permutation group moves."""

from itertools import islice
from typing import Any

from cardmath.core import CardMathError, big, whole
from cardmath.symmetry._table import BurnsideRow, BurnsideTable

MOST_WORK = 1_000_000  # the group's order times its number of points


def coloring_table(group: Any, colors: int) -> BurnsideTable:
    """Burnside's table for painting each point of a `PermutationGroup` in one of `colors` colours.

    A permutation fixes a colouring when each of its cycles has a single colour.
    """
    from sympy.combinatorics import PermutationGroup

    if not isinstance(group, PermutationGroup):
        raise CardMathError(f"group must be a SymPy PermutationGroup, such as CyclicGroup(6), not {group!r}.")
    colors, points = whole(colors, "colors", 1, 10**6), whole(group.degree, "The number of points", 0, 500)
    if not _is_small(group, MOST_WORK // max(points, 1)):
        raise CardMathError(
            f"This group has more than {big(MOST_WORK // points)} permutations, the limit for {points} "
            "points. Take a smaller group, or count its cycle types by hand as in lesson 09."
        )
    kinds = [(next(iter(kind)), len(kind)) for kind in group.conjugacy_classes()]
    rows = [BurnsideRow(_cycle_lengths(g), size, colors**g.cycles) for g, size in kinds]
    rows.sort(key=lambda row: (-row.fixed, row.name, row.permutations))
    return BurnsideTable(f"Colourings of {points} points in {colors} colours.", rows)


def _cycle_lengths(permutation: Any) -> str:
    lengths = sorted(permutation.cycle_structure.items())
    return ", ".join(f"{count} of length {length}" for length, count in lengths if count)


def _is_small(group: Any, most: int) -> bool:
    """List the group only as far as needed: SymPy can take minutes to find a large one's order."""
    return next(islice(group.generate(method="dimino", af=True), most, None), None) is None
