"""Counting classes of deals by Burnside's lemma."""

from collections.abc import Sequence

from cardmath.core import Deck
from cardmath.symmetry._fixed import card_cycles, fixed_deals, refuse_if_slow
from cardmath.symmetry._group import arrows, conjugacy_classes, cycle_type
from cardmath.symmetry._shape import shape_of
from cardmath.symmetry._table import BurnsideRow, BurnsideTable


def burnside_table(
    hands: Sequence[int] = (2, 2),
    deck: Deck | str = "standard",
    *,
    board: Sequence[int] = (),
    ordered: bool = False,
) -> BurnsideTable:
    """For each kind of suit permutation, how many there are and how many deals each one fixes.

    `hands` gives each player's number of cards, and `board` the sizes of the groups on the table.
    """
    shape = shape_of(hands, deck, board, ordered)
    kinds = conjugacy_classes(shape.deck)
    stocks = [card_cycles(shape, kind[0]) for kind in kinds]
    refuse_if_slow(shape, stocks)
    names = [cycle_type(kind[0]) for kind in kinds]
    rows = [
        BurnsideRow(
            name if names.count(name) == 1 else f"{name}, {arrows(kind[0])}",
            len(kind),
            fixed_deals(shape, stock),
        )
        for name, kind, stock in zip(names, kinds, stocks)
    ]
    return BurnsideTable(f"{shape}.", rows)


def count_classes(
    hands: Sequence[int] = (2, 2),
    deck: Deck | str = "standard",
    *,
    board: Sequence[int] = (),
    ordered: bool = False,
) -> int:
    """How many deals differ once suits may be renamed and, unless `ordered`, players exchanged."""
    return burnside_table(hands, deck, board=board, ordered=ordered).classes
