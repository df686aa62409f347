"""Pictures for the lessons. Each function returns a picture, which a notebook shows; `+` stacks two."""

from cardmath.draw._cards import cards, chains, deals, moves
from cardmath.draw._figures import (
    HIGH_RANKS as HIGH_RANKS,
    cube,
    fixed_grid,
    hand_name as hand_name,
    necklaces,
    starting_hands,
)
from cardmath.draw._picture import Picture as Picture, sentence as sentence, shown as shown, table
from cardmath.draw._plots import axes, plot

__all__ = [
    "axes",
    "cards",
    "chains",
    "cube",
    "deals",
    "fixed_grid",
    "moves",
    "necklaces",
    "plot",
    "starting_hands",
    "table",
]
