"""Every showdown."""

import csv
import io
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path

from cardmath.core import CardMathError, Layout, Rows, counted, progress, spell
from cardmath.showdown._matchups import Matchup
from cardmath.symmetry import classes


@dataclass(frozen=True, repr=False)
class MatchupClass(Matchup):
    """The result that `size` matchups share, with one of them to stand for the class."""

    size: int


@dataclass(frozen=True, repr=False)
class Saved:
    """What `to_csv` did, as a sentence."""

    sentence: str

    def __repr__(self) -> str:
        return self.sentence


class Table(Rows[MatchupClass]):
    """A row for each class of heads-up matchups."""

    def to_csv(self, path: str | PathLike[str], *, overwrite: bool = False) -> Saved:
        """Write the table in plain ASCII, with hands such as "AsKh" and the equity as a decimal.

        A file that holds anything but this table is kept, unless `overwrite` is True.

        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     table().to_csv(Path(folder, "showdowns.csv"))
        Wrote 47,008 rows to ...showdowns.csv.
        """
        if not isinstance(path, str | PathLike):
            raise CardMathError(f'{path!r} is not a file name. Give one such as "showdowns.csv".')
        file = Path(path)
        content = self._csv()
        rows = counted(len(self), "row")
        try:
            if file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content:
                return Saved(f"{path} already holds these {rows}.")
            with file.open("wb" if overwrite else "xb") as stream:
                stream.write(content)
        except FileExistsError:
            raise CardMathError(
                f"{path} exists and is not this table. Choose another name, or pass overwrite=True."
            ) from None
        except OSError as error:
            raise CardMathError(f"Cannot write {path}: {error.strerror}.") from error
        return Saved(f"Wrote {rows} to {path}.")

    def _csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["first", "second", "size", "wins", "ties", "losses", "equity"])
        for row in self:
            hands = ["".join(card.code for card in hand) for hand in (row.first, row.second)]
            writer.writerow([*hands, row.size, row.wins, row.ties, row.losses, f"{float(row.equity):.9f}"])
        return text.getvalue().encode("ascii")

    def _layout(self) -> Layout:
        rows = [(spell(r.first), spell(r.second), r.size, r.wins, r.ties, r.losses) for r in self[:5]]
        footer = f"The first {len(rows)} of {len(self):,} rows."
        return Layout(self._title, ("first", "second", "size", "wins", "ties", "losses"), rows, footer)


@cache
def table() -> Table:
    """Every class of matchups, with `.first`, `.second`, `.size`, `.wins`, `.ties` and `.losses`.

    The first call computes it, which takes some seconds. Later calls return the same table.

    >>> len(table()), sum(row.size for row in table())
    (47008, 812175)
    """
    from cardmath.showdown._boards import tally

    listed = classes((2, 2))
    rows = []
    with progress("Showdowns", len(listed)) as advance:
        for row in listed:  # idea 1 of lesson 10: one matchup stands for its whole class
            first, second = row.deal.hands
            rows.append(MatchupClass(first, second, *tally(first, second), row.size))
            advance(1)
    return Table("Heads-up hold'em, one row for each class. Results are for the first hand.", rows)
