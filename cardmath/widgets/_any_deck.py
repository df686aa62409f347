"""The widgets of lesson 03."""

from cardmath import solitaire
from cardmath.draw import Picture, Series, chart
from cardmath.solitaire import BUILDS
from cardmath.widgets._controls import Menu, State, Tick
from cardmath.widgets._decks import exact, rules, size_and_deck
from cardmath.widgets._panel import Panel

__all__ = ["curve"]


def curve() -> Panel:
    """The exact probability of no move, for every hand size.

    >>> "10.21 %" in curve().picture.text
    True
    """

    def view(s: State) -> Picture:
        rule = None if s.build == "usual" else s.build
        chances = [p for p in solitaire.no_move_curve(s.deck, build=rule, wrap=s.wrap) if p]
        line = Series("no move", range(len(chances)), chances, marked=[s.hand_size])
        words = (
            f"The probability of no move, by hand size. The largest stuck hand has {len(chances) - 1} cards."
        )
        return (
            rules(s, rule, s.wrap)
            + exact(s, rule, s.wrap)
            + chart([line], "hand size", "no move", words, percent=True, y_range=(0, 1))
        )

    return Panel(
        view, **size_and_deck(8), build=Menu("Build rule", ["usual", *BUILDS]), wrap=Tick("King goes on ace")
    )
