"""Counting classes of deals by Burnside's lemma."""

from collections import defaultdict
from collections.abc import Sequence

from cardmath.core import Deck
from cardmath.symmetry._fixed import blocks_of, fixed_deals
from cardmath.symmetry._group import arrows, cycles, group, holdings
from cardmath.symmetry._limits import refuse_if_slow
from cardmath.symmetry._shape import shape_of
from cardmath.symmetry._table import BurnsideRow, BurnsideTable

_NAMES = {(): "identity", (2,): "one swap", (2, 2): "two swaps", (3,): "3-cycle", (4,): "4-cycle"}


def burnside_table(
    hands: Sequence[int] = (2, 2),
    deck: Deck | str = "standard",
    *,
    board: Sequence[int] = (),
    ordered: bool = False,
) -> BurnsideTable:
    """For each kind of suit permutation, how many there are and how many deals each one fixes.

    `hands` gives each player's number of cards, and `board` the sizes of the groups on the table.

    >>> [(row.permutations, row.fixed) for row in burnside_table((2,))]
    [(1, 1326), (6, 338), (3, 26), (8, 78), (6, 0)]
    """
    shape = shape_of(hands, deck, board, ordered)
    kinds = _alike_permutations(shape.deck)
    blocks = {g: blocks_of(shape, g) for g in kinds}
    refuse_if_slow(shape, list(blocks.values()))
    names = [_NAMES[_moved(g)] for g in kinds]
    rows = []
    for g, name in zip(kinds, names):
        label = name if names.count(name) == 1 else f"{name}, {arrows(g)}"
        rows.append(BurnsideRow(label, kinds[g], fixed_deals(shape, blocks[g])))
    return BurnsideTable(f"{shape}.", rows)


def count_classes(
    hands: Sequence[int] = (2, 2),
    deck: Deck | str = "standard",
    *,
    board: Sequence[int] = (),
    ordered: bool = False,
) -> int:
    """How many deals differ once suits may be renamed and, unless `ordered`, players exchanged.

    >>> count_classes((2, 2))
    47008
    >>> count_classes((2,), board=(3,))
    1286792
    """
    return burnside_table(hands, deck, board=board, ordered=ordered).classes


def _alike_permutations(deck: Deck) -> dict[str, int]:
    """One permutation for each row, and how many have cycles of the same lengths among the same cards."""
    held = holdings(deck)
    alike = defaultdict(list)
    for g in sorted(group(deck), key=_moved):
        alike[tuple(sorted((len(cycle), held.get(cycle[0], ())) for cycle in cycles(g)))].append(g)
    return {members[0]: len(members) for members in alike.values()}


def _moved(permutation: str) -> tuple[int, ...]:
    return tuple(len(cycle) for cycle in cycles(permutation) if len(cycle) > 1)
