"""Widgets for orbits and Burnside's lemma."""

from collections.abc import Iterator
from itertools import islice

from cardmath import draw, parse_cards, symmetry
from cardmath.core import NAMED
from cardmath.draw import HIGH_RANKS, Picture, hand_name, sentence, shown
from cardmath.symmetry import Deal, arrows, group, rename
from cardmath.widgets._panel import Panel, menu, shuffled, sized_panel, slider, text, tick


def orbit() -> Panel:
    """A hand, its image under one permutation, and its whole orbit."""

    def view(hand: str, permutation: str) -> Iterator[Picture]:
        cards = parse_cards(hand)
        hands, fixers = symmetry.orbit([cards]), symmetry.stabiliser([cards])
        verdict = "the same hand" if permutation in fixers else "a different hand"
        yield (
            draw.deals([cards, [rename(card, permutation) for card in cards]], ["before", "after"])
            + sentence(f"{permutation} gives {verdict}. The orbit:")
            + draw.deals(hands)
            + sentence(f"The stabiliser: {', '.join(fixers)}.")
            + sentence(f"Orbit {len(hands)} × stabiliser {len(fixers)} = {len(hands) * len(fixers)}.")
        )

    permutations = [(f"{g}   {arrows(g)}", g) for g in group(NAMED["standard"])]
    return Panel(
        view, hand=text("Hand", "As Kh"), permutation=menu("Permutation", permutations, value="HSDC")
    )


def starting_hands() -> Panel:
    """The grid of two-card classes, with one class opened."""

    def view(first: str, second: str, suited: bool) -> Iterator[Picture]:
        if suited and first == second:
            yield sentence("A pair cannot be suited: the deck has only one of each card.")
            return
        high, low = sorted(map(HIGH_RANKS.index, (first, second)))
        name = hand_name(high, low) if suited else hand_name(low, high)
        hands = symmetry.orbit(f"{first}s {second}{'s' if suited else 'h'}")
        yield draw.starting_hands(name) + draw.deals(
            hands, caption=f"{name} is a class of {len(hands)} hands."
        )

    first, second = menu("One rank", HIGH_RANKS), menu("Other rank", HIGH_RANKS, value="K")
    return Panel(view, first=first, second=second, suited=tick("Suited"))


def burnside() -> Panel:
    """Burnside's table for one hand."""

    def view(hand_size: int, deck: str) -> Iterator[Picture]:
        table = symmetry.burnside_table((hand_size,), deck)
        yield shown(table)
        shares = [row.permutations * row.fixed / table._dots for row in table]
        ax = draw.axes("cycle type", "share of the dots", height=2.2)
        ax.bar([row.name for row in table], shares)
        ax.set(ylim=(0, 1), xlim=(-0.6, 4.6))
        yield draw.plot(ax, f"Each row's share of all the dots. The identity has {100 * shares[0]:.1f} %.")

    return sized_panel(view, 2)


def bigger_deals() -> Panel:
    """Burnside's table for any number of players, hand size, board and deck."""
    boards = {
        "none": (),
        "flop": (3,),
        "flop, turn": (3, 1),
        "flop, turn, river": (3, 1, 1),
        "five at once": (5,),
    }
    players, size = slider("Players", 3, 1, 23), slider("Hand size", 2, 1, 17)
    board, deck = menu("Board", boards), menu("Deck", NAMED)

    def adjust() -> None:
        cards = len(NAMED[deck.value]) - sum(boards[board.value])
        players.max = min(23, cards)
        size.max = cards // players.value

    def view(players: int, hand_size: int, board: str, deck: str, ordered: bool) -> Iterator[Picture]:
        hands, cards = (hand_size,) * players, iter(shuffled(deck, 0))
        table = symmetry.burnside_table(hands, deck, board=boards[board], ordered=ordered)
        example = Deal(*(tuple(tuple(islice(cards, n)) for n in sizes) for sizes in (hands, boards[board])))
        yield shown(table) + draw.deals([example], caption="One such deal.")

    return Panel(
        view, adjust, players=players, hand_size=size, board=board, deck=deck, ordered=tick("Ordered")
    )
