"""The widgets of lesson 05."""

from cardmath import draw, symmetry
from cardmath.core import NAMED, parse_cards
from cardmath.draw import HIGH_RANKS, Picture, hand_name, sentence
from cardmath.symmetry import arrows, group, rename
from cardmath.widgets._controls import Menu, State, Text, Tick
from cardmath.widgets._panel import Panel

__all__ = ["orbit", "starting_hands"]


def orbit() -> Panel:
    """A hand, its image under one permutation, and its whole orbit.

    >>> "Orbit 6 × stabiliser 4" in orbit().act("hand", "Qs Qd").picture.text
    True
    """

    def view(s: State) -> Picture:
        cards, g = parse_cards(s.hand), s.permutation[:4]
        hands, fixers = symmetry.orbit([cards]), symmetry.stabiliser([cards])
        return (
            draw.deals([cards, [rename(card, g) for card in cards]], ["before", "after"])
            + sentence(f"{g} gives {'the same' if g in fixers else 'a different'} hand. The orbit:")
            + draw.deals(hands)
            + sentence(f"The stabiliser: {', '.join(fixers)}.")
            + sentence(f"Orbit {len(hands)} × stabiliser {len(fixers)} = {len(hands) * len(fixers)}.")
        )

    names = {g: f"{g}: {arrows(g)}" for g in group(NAMED["standard"])}
    return Panel(
        view, hand=Text("Hand", "As Kh"), permutation=Menu("Permutation", names.values(), names["HSDC"])
    )


def starting_hands() -> Panel:
    """The grid of two-card classes, with one class opened.

    >>> "AKs is a class of 4" in starting_hands().act("suited", True).picture.text
    True
    """

    def view(s: State) -> Picture:
        if s.suited and s.first == s.second:
            return sentence("A pair cannot be suited: the deck has only one of each card.")
        high, low = sorted(map(HIGH_RANKS.index, (s.first, s.second)))
        name = hand_name(high, low) if s.suited else hand_name(low, high)
        hands = symmetry.orbit(f"{s.first}s {s.second}{'s' if s.suited else 'h'}")
        return draw.starting_hands(name) + draw.deals(
            hands, caption=f"{name} is a class of {len(hands)} hands."
        )

    return Panel(
        view,
        first=Menu("One rank", [*HIGH_RANKS]),
        second=Menu("Other rank", [*HIGH_RANKS], "K"),
        suited=Tick("Suited"),
    )
