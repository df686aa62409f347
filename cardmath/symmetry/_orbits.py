"""One deal under the suit permutations: its orbit, its stabiliser and its canonical form."""

from cardmath.core import HIGH_TO_LOW, PLACE, Deck, held_by
from cardmath.symmetry._deal import Deal, Hands, read_deal
from cardmath.symmetry._group import group, rename
from cardmath.symmetry._shape import shape_of


def images(hands: Hands | Deal, deck: Deck | str, board: Hands, ordered: bool) -> dict[str, Deal]:
    """What each permutation makes of the deal, with cards and interchangeable players put in order."""
    deal = read_deal(hands, board)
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
    """Every deal that renaming the suits can make of this one, the canonical form first.

    >>> orbit("Kd Ad")
    [A♠ K♠, A♥ K♥, A♦ K♦, A♣ K♣]
    """
    deals = set(images(hands, deck, board, ordered).values())
    return sorted(deals, key=lambda deal: [PLACE[card] for hand in deal.hands + deal.board for card in hand])


def stabiliser(
    hands: Hands | Deal, deck: Deck | str = "standard", *, board: Hands = (), ordered: bool = False
) -> list[str]:
    """The permutations that leave this deal as it is.

    >>> stabiliser("As Ah")
    ['SHDC', 'SHCD', 'HSDC', 'HSCD']
    """
    image = images(hands, deck, board, ordered)
    return [g for g in image if image[g] == image["SHDC"]]


def canonical(
    hands: Hands | Deal, deck: Deck | str = "standard", *, board: Hands = (), ordered: bool = False
) -> Deal:
    """The deal that stands for this one's class: high cards first, and suits early in ♠ ♥ ♦ ♣.

    >>> canonical("2c 2d v Kd Ad", board="[3h 4h 5c] [9d]")
    A♠ K♠ v 2♠ 2♥ | 5♥ 4♦ 3♦ | 9♠
    """
    return orbit(hands, deck, board=board, ordered=ordered)[0]
