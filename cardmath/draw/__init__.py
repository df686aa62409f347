"""Pictures for the lessons. Each function returns a picture, which a notebook shows; `+` stacks two."""

from cardmath.draw import _svg
from cardmath.draw._any_deck import two_states
from cardmath.draw._any_rule import branches, graph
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
from cardmath.draw._matchups import renamed_matchup
from cardmath.draw._picture import (
    Part as Part,
    Picture as Picture,
    at_most as at_most,
    sentence as sentence,
    shown as shown,
    table,
)
from cardmath.draw._plots import axes, plot
from cardmath.draw._polya import edge_cycles, point_cycles
from cardmath.draw._showdown import best_fives

svg = _svg

__all__ = [
    "Series",
    "axes",
    "best_fives",
    "branches",
    "cards",
    "chains",
    "chart",
    "cube",
    "deals",
    "edge_cycles",
    "fixed_grid",
    "graph",
    "moves",
    "necklaces",
    "plot",
    "point_cycles",
    "renamed_matchup",
    "starting_hands",
    "table",
    "two_states",
]
