"""The widgets of lesson 06."""

from cardmath import symmetry
from cardmath.core import percent
from cardmath.draw import Picture, Series, chart, shown
from cardmath.widgets._controls import State
from cardmath.widgets._decks import size_and_deck
from cardmath.widgets._panel import Panel

__all__ = ["burnside"]


def burnside() -> Panel:
    """Burnside's table for one hand.

    >>> "134,459 classes" in burnside().act("hand_size", 5).picture.text
    True
    """

    def view(s: State) -> Picture:
        table = symmetry.burnside_table((s.hand_size,), s.deck)
        shares = [row.permutations * row.fixed / table._dots for row in table]
        bars = Series("share", [row.name for row in table], shares, "bars")
        words = f"Each row's share of all the dots. The identity has {percent(shares[0])}."
        return shown(table) + chart(
            [bars], "cycle type", "share of the dots", words, percent=True, y_range=(0, 1)
        )

    return Panel(view, **size_and_deck(2))
