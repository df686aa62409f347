"""Widgets that open up the two counts of heads-up matchups. Each sets a formula beside an enumeration."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from cardmath import Deck, draw, symmetry
from cardmath.core import PLACE, Hand
from cardmath.draw import Picture, sentence
from cardmath.symmetry import arrows, rename
from cardmath.widgets._panel import Again, Panel, menu, slider

Matchup = tuple[Hand, ...]


class Case(NamedTuple):
    """A term of a count: its formula in the number of ranks, and the test that picks its matchups."""

    formula: str
    count: Callable[[int], int]
    test: Callable[[Hand, Hand], bool] = lambda a, b: True


def _matchups(cards: int) -> int:
    return comb(cards, 2) * comb(cards - 2, 2) // 2


def _holding(number: int, suit: str) -> Callable[[Hand, Hand], bool]:
    return lambda a, b: sum(card.suit == suit for card in a + b) == number


_FIXED = {
    "identity": ("SHDC", {"all": Case("C(4n,2)·C(4n−2,2)/2", lambda n: _matchups(4 * n))}),
    "one swap": (
        "SHCD",
        {
            "no club": Case("C(2n,2)·C(2n−2,2)/2", lambda n: _matchups(2 * n), _holding(0, "C")),
            "one club": Case("n·C(2n,2)", lambda n: n * comb(2 * n, 2), _holding(1, "C")),
            "two clubs": Case("3·C(n,2)", lambda n: 3 * comb(n, 2), _holding(2, "C")),
        },
    ),
    "two swaps": (
        "HSCD",
        {
            "no spade": Case("3·C(n,2)", lambda n: 3 * comb(n, 2), _holding(0, "S")),
            "one spade": Case("3·n²", lambda n: 3 * n**2, _holding(1, "S")),
            "two spades": Case("3·C(n,2)", lambda n: 3 * comb(n, 2), _holding(2, "S")),
        },
    ),
    "3-cycle": ("SDCH", {"all": Case("C(n,2)·C(n−2,2)/2", _matchups)}),
    "4-cycle": ("HDCS", {"all": Case("n", lambda n: n)}),
}


def _fixed_by(permutation: str, ranks: int) -> list[Matchup]:
    """A fixed matchup is two hands that stay in place, or two that change places."""
    hands: list[Hand] = list(combinations(sorted(Deck(ranks), key=PLACE.__getitem__), 2))
    image = {h: tuple(sorted((rename(c, permutation) for c in h), key=PLACE.__getitem__)) for h in hands}
    staying = combinations([hand for hand in hands if image[hand] == hand], 2)
    changing = [(a, b) for a, b in image.items() if a < b and image[b] == a]
    return [(a, b) for pairs in (staying, changing) for a, b in pairs if a[0] not in b and a[1] not in b]


def _examples(matchups: Sequence[Matchup], number: int, again: int) -> list[Matchup]:
    """One matchup from each of `number` equal stretches of the list."""
    number, start = min(number, len(matchups)), Random(again).random()
    return [matchups[int((i + start) * len(matchups) / number)] for i in range(number)]


def subcases() -> Panel:
    """The matchups that one suit permutation fixes, subcase by subcase."""
    kind = menu("Cycle type", _FIXED, value="one swap")
    subcase = menu("Subcase", _FIXED["one swap"][1], value="two clubs")

    def adjust() -> None:
        if list(subcase.options) != list(_FIXED[kind.value][1]):
            subcase.options = list(_FIXED[kind.value][1])
            subcase.index = 0

    def view(kind: str, subcase: str, ranks: int, again: int) -> Iterator[Picture]:
        permutation, cases = _FIXED[kind]
        case = cases[subcase]
        found = [matchup for matchup in _fixed_by(permutation, ranks) if case.test(*matchup)]
        total = f"With n = {ranks} ranks there are {symmetry.count_classes((2, 2), Deck(ranks)):,} classes."
        yield (
            sentence(f"Matchups fixed by {permutation} ({arrows(permutation)}): {subcase}.")
            + (
                draw.deals(_examples(found, 8, again))
                if found
                else sentence("This deck is too small for any.")
            )
            + draw.table(
                ("formula", "its value", "enumerated"), [(case.formula, case.count(ranks), len(found))], total
            )
        )

    ranks, again = slider("Ranks", 13, 2, 13), Again("Other examples")
    return Panel(view, adjust, kind=kind, subcase=subcase, ranks=ranks, again=again)


def _sharing(number: int, part: str) -> Callable[[Hand, Hand], bool]:
    return lambda a, b: len({getattr(c, part) for c in a} & {getattr(c, part) for c in b}) == number


_KINDS = ("pair", "suited", "offsuit")
_ENTRIES = {
    ("pair", "pair"): {
        "a rank": Case("n", lambda n: n, _sharing(1, "value")),
        "no rank": Case("n·(n−1)·3", lambda n: n * (n - 1) * 3, _sharing(0, "value")),
    },
    ("pair", "suited"): {
        "a rank": Case("n·(n−1)", lambda n: n * (n - 1), _sharing(1, "value")),
        "no rank": Case("n·C(n−1,2)·2", lambda n: n * comb(n - 1, 2) * 2, _sharing(0, "value")),
    },
    ("pair", "offsuit"): {
        "a rank": Case("n·(n−1)·2", lambda n: n * (n - 1) * 2, _sharing(1, "value")),
        "no rank": Case("n·C(n−1,2)·4", lambda n: n * comb(n - 1, 2) * 4, _sharing(0, "value")),
    },
    ("suited", "suited"): {
        "a suit": Case("C(n,2)·C(n−2,2)", lambda n: comb(n, 2) * comb(n - 2, 2), _sharing(1, "suit")),
        "no suit": Case("C(n,2)²", lambda n: comb(n, 2) ** 2, _sharing(0, "suit")),
    },
    ("suited", "offsuit"): {
        "a suit": Case("C(n,2)·(n−2)·(n−1)", lambda n: comb(n, 2) * (n - 2) * (n - 1), _sharing(1, "suit")),
        "no suit": Case("C(n,2)²", lambda n: comb(n, 2) ** 2, _sharing(0, "suit")),
    },
    ("offsuit", "offsuit"): {
        "no suit": Case("C(n,2)²", lambda n: comb(n, 2) ** 2, _sharing(0, "suit")),
        "one suit": Case("C(n,2)·2·(n−1)²", lambda n: comb(n, 2) * 2 * (n - 1) ** 2, _sharing(1, "suit")),
        "two suits": Case(
            "C(n,2)·(n−1 + (n−2)²)", lambda n: comb(n, 2) * (n - 1 + (n - 2) ** 2), _sharing(2, "suit")
        ),
    },
}


def _kind(hand: Hand) -> str:
    return (
        "pair" if hand[0].value == hand[1].value else "suited" if hand[0].suit == hand[1].suit else "offsuit"
    )


def direct_count() -> Panel:
    """The 3 by 3 table of ordered classes, with one entry opened."""
    tables: dict[int, dict[tuple[str, str], list[Matchup]]] = {}

    def table_for(ranks: int) -> dict[tuple[str, str], list[Matchup]]:
        if ranks not in tables:
            table: dict[tuple[str, str], list[Matchup]] = {(a, b): [] for a in _KINDS for b in _KINDS}
            for deal, _ in symmetry.classes((2, 2), Deck(ranks), ordered=True):
                table[_kind(deal.hands[0]), _kind(deal.hands[1])].append(deal.hands)
            tables[ranks] = table
        return tables[ranks]

    def view(first: str, second: str, ranks: int, again: int) -> Iterator[Picture]:
        table = table_for(ranks)
        rows = [(a, *(len(table[a, b]) for b in _KINDS)) for a in _KINDS]
        total = f"{sum(map(len, table.values())):,} ordered classes with n = {ranks} ranks."
        picture = draw.table(("first \\ second", *_KINDS), rows, total)
        for shared, case in (_ENTRIES.get((first, second)) or _ENTRIES[second, first]).items():
            found = [matchup for matchup in table[first, second] if case.test(*matchup)]
            picture += sentence(
                f"{first.capitalize()} against {second}, {shared} in common: "
                f"{case.formula} = {case.count(ranks):,}; enumerated: {len(found):,}."
            )
            picture += draw.deals(_examples(found, 4, again)) if found else Picture()
        yield picture

    first, second = menu("First hand", _KINDS), menu("Second hand", _KINDS, value="suited")
    return Panel(
        view, first=first, second=second, ranks=slider("Ranks", 13, 2, 13), again=Again("Other examples")
    )
