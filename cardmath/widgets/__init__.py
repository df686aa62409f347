"""The lessons' widgets. Each call makes a new one, with its own state."""

from cardmath.widgets._matchups import direct_count, subcases
from cardmath.widgets._showdown import heat_map, two_hands
from cardmath.widgets._solitaire import chains, curve, dealt_hand, klondike, terms, trials
from cardmath.widgets._symmetry import bigger_deals, burnside, orbit, starting_hands

__all__ = [
    "bigger_deals",
    "burnside",
    "chains",
    "curve",
    "dealt_hand",
    "direct_count",
    "heat_map",
    "klondike",
    "orbit",
    "starting_hands",
    "subcases",
    "terms",
    "trials",
    "two_hands",
]
