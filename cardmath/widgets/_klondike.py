"""The widgets of lesson 04."""

from math import comb, log10

from cardmath import draw, solitaire
from cardmath.core import counted, percent
from cardmath.draw import Picture, Series, chart, sentence
from cardmath.widgets._controls import Slider, State
from cardmath.widgets._panel import Panel

__all__ = ["klondike"]


def klondike() -> Panel:
    """The probability of a dead Klondike deal, for any tableau and stock.

    >>> "72,099,595,172,416" in klondike().picture.text
    True
    """

    def view(s: State) -> Picture:
        chances = [
            solitaire.klondike_no_move_probability(s.tableau, stock) for stock in range(53 - s.tableau)
        ]
        p, deals = chances[s.stock], comb(52, s.tableau) * comb(52 - s.tableau, s.stock)
        picture = draw.table(("dead deals", "of", "probability"), [(int(p * deals), deals, percent(p))])
        if not p:
            picture += sentence("There is always a move.")
        if powers := [log10(chance) for chance in chances if chance]:
            line = Series("dead", range(len(powers)), powers, marked=[s.stock])
            words = f"No deal is dead beyond {counted(len(powers) - 1, 'stock card')}."
            picture += chart([line], "reachable stock cards", "log₁₀ of the probability", words)
        return picture

    return Panel(
        view, tableau=Slider("Tableau", 7, 0, 52), stock=Slider("Stock", 8, 0, lambda s: 52 - s.tableau)
    )
