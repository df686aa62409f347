"""One showdown."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardmath.core import (
    NAMED,
    SYMBOLS,
    CardMathError,
    Cards,
    Hand,
    Layout,
    Report,
    Rows,
    held_by,
    parse_cards,
    percent,
    spell,
)


@dataclass(frozen=True, repr=False)
class Matchup(Report):
    """Two hands, and on how many boards the first one wins, ties and loses."""

    first: Hand
    second: Hand
    wins: int
    ties: int
    losses: int

    @property
    def equity(self) -> Fraction:
        """The first hand's average share of the pot: all of it for a win, and half for a tie."""
        return Fraction(2 * self.wins + self.ties, 2 * (self.wins + self.ties + self.losses))

    def _layout(self) -> Layout:
        boards = self.wins + self.ties + self.losses
        title = f"{spell(self.first)} against {spell(self.second)} in hold'em, over all {boards:,} boards."
        row = (self.wins, self.ties, self.losses, percent(self.equity))
        return Layout(title, ("wins", "ties", "losses", "equity"), [row])


class Part(NamedTuple):
    name: str
    wins: int
    ties: int
    losses: int


class Breakdown(Rows[Part]):
    """Five rows that add up to a matchup's result."""

    def _layout(self) -> Layout:
        total = ("total", *(sum(column) for column in list(zip(*self))[1:]))
        return Layout(self._title, ("part", "wins", "ties", "losses"), [*self, total])


def _hands(a: Cards, b: Cards) -> tuple[Hand, Hand]:
    first, second = parse_cards(a), parse_cards(b)
    held_by(NAMED["standard"], first + second)
    for hand in (first, second):
        if len(hand) != 2:
            raise CardMathError(f"A hold'em hand has two cards, but [{spell(hand)}] has {len(hand)}.")
    return first, second


def matchup(a: Cards, b: Cards) -> Matchup:
    """The exact `.wins`, `.ties`, `.losses` and `.equity` of hand `a` against hand `b`."""
    from cardmath.showdown._boards import tally

    hands = _hands(a, b)
    return Matchup(*hands, *tally(*hands))


def breakdown(a: Cards, b: Cards) -> Breakdown:
    """The result for `a` if flushes did not count, and then what the flushes of each suit change."""
    from cardmath.showdown._boards import parts

    first, second = _hands(a, b)
    names = ["no flushes", *(f"{symbol} flushes" for symbol in SYMBOLS.values())]
    rows = [Part(name, *part) for name, part in zip(names, parts(first, second))]
    return Breakdown(f"{spell(first)} against {spell(second)}.", rows)
