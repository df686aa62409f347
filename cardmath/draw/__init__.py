"""Pictures for the lessons. Each function returns a picture, which a notebook shows; `+` stacks two."""

from cardmath.draw._cards import cards, chains, deals, moves
from cardmath.draw._figures import cube, fixed_grid, necklaces, starting_hands
from cardmath.draw._picture import table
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
