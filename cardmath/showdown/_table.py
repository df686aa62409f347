"""Every showdown."""

import csv
import io
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path

from cardmath.core import CardMathError, Layout, Rows, progress, spell
from cardmath.showdown._matchups import Matchup
from cardmath.symmetry import classes


@dataclass(frozen=True, repr=False)
class MatchupClass(Matchup):
    """The result that `size` matchups share, with one of them to stand for the class."""

    size: int


class Table(Rows[MatchupClass]):
    """A row for each class of heads-up matchups."""

    def to_csv(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the table in plain ASCII, with hands such as "AsKh" and the equity as a decimal."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["first", "second", "size", "wins", "ties", "losses", "equity"])
        for row in self:
            hands = ["".join(card.code for card in hand) for hand in (row.first, row.second)]
            writer.writerow([*hands, row.size, row.wins, row.ties, row.losses, f"{float(row.equity):.9f}"])
        try:
            with Path(path).open("wb" if overwrite else "xb") as file:
                file.write(text.getvalue().encode("ascii"))
        except FileExistsError:
            raise CardMathError(f"{path} exists. Choose another name, or pass overwrite=True.") from None
        except OSError as error:
            raise CardMathError(f"Cannot write {path}: {error.strerror}.") from error

    def _layout(self) -> Layout:
        rows = [(spell(r.first), spell(r.second), r.size, r.wins, r.ties, r.losses) for r in self[:5]]
        footer = f"The first {len(rows)} of {len(self):,} rows."
        return Layout(self._title, ("first", "second", "size", "wins", "ties", "losses"), rows, footer)


@cache
def table() -> Table:
    """Every class of matchups, with `.first`, `.second`, `.size`, `.wins`, `.ties` and `.losses`.

    The first call computes it, which takes some seconds. Later calls return the same table.
    """
    from cardmath.showdown._boards import ranks_of, tally

    listed, results = classes((2, 2)), {}
    with progress("Showdowns", len(listed)) as advance:
        # Matchups with the same ranks share most of their work, so take them together.
        for a, b in sorted((row.deal.hands for row in listed), key=lambda hands: [*map(ranks_of, hands)]):
            results[a, b] = tally(a, b)
            advance(1)
    rows = (MatchupClass(a, b, *results[a, b], size) for ((a, b), _), size in listed)
    return Table("Heads-up hold'em, one row for each class. Results are for the first hand.", rows)
