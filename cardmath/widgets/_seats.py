"""The widgets of lesson 09."""

from itertools import islice

from cardmath import draw, symmetry
from cardmath.core import NAMED
from cardmath.draw import Picture, shown
from cardmath.symmetry import Deal
from cardmath.widgets._controls import Menu, Slider, State, Tick
from cardmath.widgets._decks import shuffled
from cardmath.widgets._panel import Panel

__all__ = ["bigger_deals"]


_BOARDS = {
    "none": (),
    "flop": (3,),
    "flop, turn": (3, 1),
    "flop, turn, river": (3, 1, 1),
    "five at once": (5,),
}


def bigger_deals() -> Panel:
    """Burnside's table for any number of players, hand size, board and deck.

    >>> "13,763,646 classes" in bigger_deals().picture.text
    True
    """

    def spare(s: State) -> int:
        return len(NAMED[s.deck]) - sum(_BOARDS[s.board])

    def view(s: State) -> Picture:
        hands, board, cards = (s.hand_size,) * s.players, _BOARDS[s.board], iter(shuffled(s.deck, 0))
        table = symmetry.burnside_table(hands, s.deck, board=board, ordered=s.ordered)
        example = Deal(*(tuple(tuple(islice(cards, n)) for n in sizes) for sizes in (hands, board)))
        return shown(table) + draw.deals([example], caption="One such deal.")

    return Panel(
        view,
        board=Menu("Board", _BOARDS, "none"),
        deck=Menu("Deck", NAMED, "standard"),
        players=Slider("Players", 3, 1, lambda s: min(23, spare(s))),
        hand_size=Slider("Hand size", 2, 1, lambda s: spare(s) // s.players),
        ordered=Tick("Ordered"),
    )
