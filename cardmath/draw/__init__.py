"""Pictures for the lessons. Each function returns a picture, which a notebook shows; `+` stacks two."""

from cardmath.draw import _any_rule, _polya, _svg
from cardmath.draw._any_rule import *
from cardmath.draw._cards import cards, chains, deals, moves
from cardmath.draw._chart import Series, chart
from cardmath.draw._figures import (
    HIGH_RANKS as HIGH_RANKS,
    cube,
    fixed_grid,
    hand_name as hand_name,
    necklaces,
    read_hand_name as read_hand_name,
    starting_hands,
)
from cardmath.draw._picture import (
    Part as Part,
    Picture as Picture,
    at_most as at_most,
    sentence as sentence,
    shown as shown,
    table,
)
from cardmath.draw._plots import axes, plot
from cardmath.draw._polya import *

svg = _svg

__all__ = [
    "Series",
    "axes",
    "chart",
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
__all__ += [*_polya.__all__, *_any_rule.__all__]
