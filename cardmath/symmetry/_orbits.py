"""One deal under the suit permutations: its orbit, its stabiliser and its canonical form."""

import re
from collections.abc import Iterable, Set
from typing import NamedTuple

from cardmath.core import HIGH_TO_LOW, PLACE, Card, Cards, Deck, Hand, held_by, parse_cards, spell
from cardmath.symmetry._group import group, rename
from cardmath.symmetry._shape import shape_of

Hands = Cards | Iterable[Cards]


class Deal(NamedTuple):
    """The players' hands, and the groups of cards on the board."""

    hands: tuple[Hand, ...]
    board: tuple[Hand, ...] = ()

    def __repr__(self) -> str:
        return " | ".join([" v ".join(map(spell, self.hands)), *map(spell, self.board)])


def read_hands(hands: Hands) -> tuple[Hand, ...]:
    """Hands from "AsKs v QhQd" or from a list of hands. A flat list of single cards is one hand."""
    if isinstance(hands, str):
        return tuple(map(parse_cards, re.split(r"\s(?:v|vs\.?|versus|against)\s", hands, flags=re.I)))
    if isinstance(hands, Card) or not isinstance(hands, Iterable):
        return (parse_cards(hands),)
    items = list(hands)
    parsed = tuple(map(parse_cards, items))
    if items and all(isinstance(item, str | Card) and len(cards) == 1 for item, cards in zip(items, parsed)):
        cards = sum(parsed, ())
        return (parse_cards(set(cards)) if isinstance(hands, Set) else cards,)
    return parsed


def images(hands: Hands | Deal, deck: Deck | str, board: Hands, ordered: bool) -> dict[str, Deal]:
    """What each permutation makes of the deal, with cards and interchangeable players put in order."""
    deal = hands if isinstance(hands, Deal) else Deal(read_hands(hands), read_hands(board))
    shape = shape_of([*map(len, deal.hands)], deck, [*map(len, deal.board)], ordered)
    held_by(shape.deck, [card for hand in deal.hands + deal.board for card in hand])

    def image(g: str) -> Deal:
        seats = [sorted(PLACE[rename(card, g)] for card in hand) for hand in deal.hands + deal.board]
        for team in shape.teams():
            for seat, hand in zip(team, sorted(seats[seat] for seat in team)):
                seats[seat] = hand
        cards = tuple(tuple(HIGH_TO_LOW[place] for place in hand) for hand in seats)
        return Deal(cards[: len(deal.hands)], cards[len(deal.hands) :])

    return {g: image(g) for g in group(shape.deck)}


def orbit(
    hands: Hands | Deal, deck: Deck | str = "standard", *, board: Hands = (), ordered: bool = False
) -> list[Deal]:
    """Every deal that renaming the suits can make of this one, the canonical form first."""
    deals = set(images(hands, deck, board, ordered).values())
    return sorted(deals, key=lambda deal: [PLACE[card] for hand in deal.hands + deal.board for card in hand])


def stabiliser(
    hands: Hands | Deal, deck: Deck | str = "standard", *, board: Hands = (), ordered: bool = False
) -> list[str]:
    """The permutations that leave this deal as it is."""
    image = images(hands, deck, board, ordered)
    return [g for g in image if image[g] == image["SHDC"]]


def canonical(
    hands: Hands | Deal, deck: Deck | str = "standard", *, board: Hands = (), ordered: bool = False
) -> Deal:
    """The deal that stands for this one's class: high cards first, and suits early in ♠ ♥ ♦ ♣."""
    return orbit(hands, deck, board=board, ordered=ordered)[0]
