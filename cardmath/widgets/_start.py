"""The widgets of lesson 00."""

from cardmath import draw
from cardmath.draw import Picture
from cardmath.widgets._controls import Button, State
from cardmath.widgets._decks import dealt, rules, size_and_deck
from cardmath.widgets._panel import Panel

__all__ = ["dealt_hand"]


def dealt_hand() -> Panel:
    """A random hand with its legal moves marked.

    >>> "stuck" in dealt_hand().act("hand_size", 1).picture.text
    True
    """

    def view(s: State) -> Picture:
        return rules(s) + draw.moves(dealt(s), s.deck)

    return Panel(view, **size_and_deck(8), again=Button("Deal again"))
