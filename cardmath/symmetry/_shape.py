"""The shape of a deal: how many cards go where, and which seats are interchangeable."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cardmath.core import CardMathError, Deck, as_deck, big, counted, describe, flag, whole

MOST_SEATS = 1_000


class Shape(NamedTuple):
    hands: tuple[int, ...]
    board: tuple[int, ...]
    ordered: bool
    deck: Deck

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of cards at each seat. The board's groups count as the last seats."""
        return self.hands + self.board

    @property
    def copies(self) -> int:
        """The most copies that the deck has of any card."""
        return max(self.deck.counts.values(), default=1)

    def teams(self) -> list[list[int]]:
        """The seats, gathered into sets of interchangeable ones."""
        teams: dict[tuple[str, int], list[int]] = {}
        for seat, size in enumerate(self.sizes):
            free = seat < len(self.hands) and not self.ordered
            teams.setdefault(("size", size) if free else ("seat", seat), []).append(seat)
        return list(teams.values())

    def __str__(self) -> str:
        if len(self.hands) == 1:
            players = f"One hand of {self.hands[0]}"
        else:
            sizes = self.hands[:1] if len(set(self.hands)) == 1 else self.hands
            order = "ordered" if self.ordered else "unordered"
            players = (
                f"{counted(len(self.hands), f'{order} hand')} of {', '.join(map(str, sizes)) or 'any size'}"
            )
        board = f" and a board of {' + '.join(map(str, self.board))}" if self.board else ""
        return f"{players}{board} from {describe(self.deck)}"


def shape_of(hands: Sequence[int], deck: Deck | str, board: Sequence[int], ordered: bool) -> Shape:
    """The shape, once it is certain that the deck can deal it."""
    shape = Shape(_sizes(hands, "hands"), _sizes(board, "board"), flag(ordered, "ordered"), as_deck(deck))
    if sum(shape.sizes) > len(shape.deck):
        raise CardMathError(
            f"This deal takes {big(sum(shape.sizes))} cards, more than {describe(shape.deck)} can supply."
        )
    return shape


def _sizes(sizes: Any, name: str) -> tuple[int, ...]:
    if isinstance(sizes, str) or not isinstance(sizes, Iterable):
        raise CardMathError(
            f"{name} must list numbers of cards, such as (2, 2) or, for one group, (3,); not {sizes!r}."
        )
    listed = tuple(whole(size, f"Each size in {name}") for size, _ in zip(sizes, range(MOST_SEATS + 1)))
    if len(listed) > MOST_SEATS:
        raise CardMathError(f"{name} has more than {MOST_SEATS:,} entries, which is the limit.")
    return listed
