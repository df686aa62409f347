"""The suit permutations that map a deck to itself, and their kinds."""

from collections import defaultdict
from itertools import permutations

from cardmath.core import SUITS, SYMBOLS, Card, Deck

_NAMES = {(): "identity", (2,): "one swap", (2, 2): "two swaps", (3,): "3-cycle", (4,): "4-cycle"}


def holdings(deck: Deck) -> dict[str, tuple[int, ...]]:
    """For each suit of the deck, how many copies it has of each value."""
    held = {suit: [0] * 14 for suit in ("", *deck.suits)}
    for (value, suit), count in deck.counts.items():
        held[suit][value] = count
    return {suit: tuple(held[suit]) for suit in deck.suits}


def group(deck: Deck) -> list[str]:
    """The permutations that send each suit to one with the same cards. The identity is first."""
    held = holdings(deck)
    label = [held.get(suit, suit) for suit in SUITS]  # a suit that the deck lacks stays where it is
    alike = str.maketrans(SUITS, "".join(SUITS[label.index(mine)] for mine in label))
    return [g for g in map("".join, permutations(SUITS)) if g.translate(alike) == SUITS.translate(alike)]


def rename(card: Card, permutation: str) -> Card:
    return Card(card.value, permutation[SUITS.index(card.suit)]) if card.suit else card


def cycles(permutation: str) -> list[str]:
    """The cycles of suits: "SHCD" has "S", "H" and "DC"."""
    image, found = dict(zip(SUITS, permutation)), []
    for suit in SUITS:
        cycle = ""
        while suit in image:
            cycle += suit
            suit = image.pop(suit)
        if cycle:
            found.append(cycle)
    return found


def _moved(permutation: str) -> tuple[int, ...]:
    return tuple(len(cycle) for cycle in cycles(permutation) if len(cycle) > 1)


def cycle_type(permutation: str) -> str:
    return _NAMES[_moved(permutation)]


def arrows(permutation: str) -> str:
    """The permutation for a reader: "♦↔♣" or "♥→♦→♣→♥"."""
    moved = [[SYMBOLS[suit] for suit in cycle] for cycle in cycles(permutation) if len(cycle) > 1]
    return ", ".join("↔".join(c) if len(c) == 2 else "→".join([*c, c[0]]) for c in moved) or "no change"


def conjugacy_classes(deck: Deck) -> list[list[str]]:
    """The group, sorted into permutations that have cycles of the same lengths among like suits."""
    held, kinds = holdings(deck), defaultdict(list)
    for g in group(deck):
        kinds[tuple(sorted([(len(cycle), held.get(cycle[0], ())) for cycle in cycles(g)]))].append(g)
    return sorted(kinds.values(), key=lambda kind: _moved(kind[0]))
