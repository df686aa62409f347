"""One representative of each class of deals, with the size of the class."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cardmath.core import CardMathError, Deck, Layout, Rows, big, counted
from cardmath.symmetry._counting import count_classes
from cardmath.symmetry._deal import Deal
from cardmath.symmetry._shape import Shape, shape_of

MOST_CLASSES = 1_500_000
MOST_CLASSES_WITH_COPIES = 200_000
MOST_CARDS = 24


class DealClass(NamedTuple):
    """A canonical deal, and the number of deals in its class."""

    deal: Deal
    size: int


class Classes(Rows[DealClass]):
    """Every class of deals of one shape."""

    def _layout(self) -> Layout:
        deals = counted(sum(row.size for row in self), "deal")
        footer = f"{counted(len(self), 'class', 'classes')}, holding {deals}"
        if len(self) > 10:
            footer += "; the first 10 are shown"
        return Layout(self._title, ("representative", "size"), self[:10], footer)


def classes(
    hands: Sequence[int] = (2, 2),
    deck: Deck | str = "standard",
    *,
    board: Sequence[int] = (),
    ordered: bool = False,
) -> Classes:
    """A row with `.deal` and `.size` for each class. Use `count_classes` if the number is all you need.

    >>> [(row.deal, row.size) for row in classes((2,), Deck(ranks=1))]
    [(A♠ A♥, 6)]
    """
    from cardmath.symmetry._search import canonical_deals

    shape = shape_of(hands, deck, board, ordered)
    _refuse_if_too_many(shape)
    hands_of_each, board_of_each, sizes = canonical_deals(shape)
    return Classes(f"{shape}.", map(DealClass, map(Deal, hands_of_each, board_of_each), sizes))


def _refuse_if_too_many(shape: Shape) -> None:
    limit = MOST_CLASSES if shape.copies == 1 else MOST_CLASSES_WITH_COPIES
    dealt = sum(shape.sizes)
    stages = list(islice(_stages(shape.sizes), MOST_CARDS))
    if shape.copies == 1 or dealt <= 12:  # the whole deal is quick to count, so give its true size
        stages.insert(0, shape.sizes)
    advice = "Use count_classes for the number alone, or take a smaller deal or deck."
    for sizes in stages:
        if (count := _count(shape, sizes)) > limit:
            size = big(count) if sizes == shape.sizes else f"at least {big(count)}"
            raise CardMathError(
                f"{shape}: listing would take {size} classes; the limit is {limit:,}. {advice}"
            )
    if dealt > MOST_CARDS:
        raise CardMathError(f"{shape}: only deals of up to {MOST_CARDS} cards are listed. {advice}")


def _stages(sizes: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """The sizes of the partial deals that the search builds, one card at a time."""
    for seat, size in enumerate(sizes):
        for held in range(1, size + 1):
            yield (*sizes[:seat], held)


def _count(shape: Shape, sizes: tuple[int, ...]) -> int:
    players = len(shape.hands)
    return count_classes(sizes[:players], shape.deck, board=sizes[players:], ordered=shape.ordered)
