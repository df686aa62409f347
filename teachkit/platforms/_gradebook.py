"""A class list, whichever platform it came from."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from teachkit.core import CardMathError
from teachkit.homework import plain_id
from teachkit.platforms._table import Table, mark_text, number, plain, write_table

ID_HEADINGS = ("id", "student id", "id number", "student number", "login", "username")
IDENTIFIES = re.compile(r"\bid\b|login|username|mail|student number")


class Person(NamedTuple):
    row: int
    number: str  # as in the platform's file names
    name: str
    identifiers: frozenset[str]
    excused: bool = False
    late: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.name else self.number


def comparable(identifier: str) -> str:
    """An ID as it would be after a spreadsheet had taken it for a number."""
    text = plain_id(identifier).removeprefix("'")
    return str(int(match[1])) if (match := re.fullmatch(r"([0-9]{1,99})([.,]0+)?", text)) else text


def identifiers(cells: Iterable[str]) -> frozenset[str]:
    """An e-mail address also stands for the login before its @."""
    return frozenset(comparable(each) for cell in cells for each in (cell, cell.partition("@")[0])) - {""}


def person_in(table: Table, row: int, own_number: str, place: int) -> Person:
    """The person in a row, so far as English headings tell. `place` is the column of marks."""
    cells = [(plain(heading), cell) for heading, cell in zip(table.header, table.rows[row])]
    names = [cell for heading, cell in cells if _holds_a_name(heading)]
    known = [cell for heading, cell in cells if IDENTIFIES.search(heading) or "@" in cell]
    excused = table.rows[row][place].strip().upper() == "EX"
    return Person(row, comparable(own_number), " ".join(" ".join(names).split()), identifiers(known), excused)


def _holds_a_name(heading: str) -> bool:
    return heading == "student" or ("name" in heading and "user" not in heading)


def which_column(table: Table, places: Iterable[int]) -> CardMathError:
    listed = ", ".join(repr(table.header[place]) for place in places) or "none; make the assignment first"
    return CardMathError(f"Say with --column which column of {table.name} to fill. It has: {listed}.")


@dataclass
class Gradebook:
    platform: str
    table: Table
    place: int  # of the column to fill
    people: list[Person]
    maximum: str  # as the file states it, or ""
    delimiter: str  # of the upload

    def __post_init__(self) -> None:
        self.by_number: dict[str, Person] = {}
        for person in self.people:
            first = self.by_number.setdefault(person.number, person)
            if first is not person:
                raise CardMathError(
                    f"{self.table.name}: rows {first.row} and {person.row} have the same ID, {person.number}."
                )
            if re.fullmatch(r"\d[.,]\d+e\+\d+", person.number):
                raise CardMathError(
                    f"{self.table.name}, row {person.row}: a spreadsheet has rounded the ID to "
                    f"{person.number}. Export it again."
                )

    @property
    def column(self) -> str:
        return self.table.header[self.place].strip()

    @property
    def points(self) -> float | None:
        return number(self.maximum)

    @property
    def _decimal_sign(self) -> str:
        if self.maximum:
            return "," if "," in self.maximum else "."
        return "," if self.table.delimiter == ";" else "."

    def filled(self, totals: Mapping[Person, float]) -> bytes:
        """The export as it was, but for these people's cells in the chosen column."""
        rows = {row: list(cells) for row, cells in self.table.rows.items()}
        for person, total in totals.items():
            if not person.excused:
                rows[person.row][self.place] = mark_text(total).replace(".", self._decimal_sign)
        return write_table([self.table.header, *rows.values()], self.delimiter, self.table.encoding)
