"""A class list: Canvas's gradebook export, Moodle's grading worksheet, or any roster with an ID column."""

import codecs
import re
from collections.abc import Mapping
from typing import NamedTuple

from teachkit.core import CardMathError
from teachkit.homework import plain_id
from teachkit.platforms._table import Table, number, plain, read_table, shown, write_table
from teachkit.platforms._uploads import sender_of

_ID = ("id", "student id", "id number", "student number", "login", "username")
_IDENTIFIES = re.compile(r"\bid\b|login|username|mail|student number")
_PARTICIPANT = re.compile(r"\s*[^\d\s][^\d]*(\d+)\s*")
_ASSIGNMENT = re.compile(r"(.*?) *\(\d+\)")


class Person(NamedTuple):
    row: int
    number: str  # as in the platform's file names
    name: str
    identifiers: frozenset[str]
    excused: bool
    late: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.number})" if self.name else self.number


def comparable(identifier: str) -> str:
    """An ID as it would be after a spreadsheet had taken it for a number."""
    text = plain_id(identifier).removeprefix("'")
    return str(int(match[1])) if (match := re.fullmatch(r"([0-9]{1,99})([.,]0+)?", text)) else text


def _is_moodle(header: list[str], below: list[str]) -> bool:
    """Its headings are in the language of the site, so it is known by its shape as well."""
    shaped = len(header) > 6 and bool(below and _PARTICIPANT.fullmatch(below[0]))
    return {"identifier", "grade"} <= set(header) or (shaped and not {*header} & {*_ID} and all(header[:7]))


class Gradebook:
    def __init__(self, data: bytes, name: str, column: str | None, earlier_column: str | None = None) -> None:
        table = read_table(
            data, name, lambda header, below: bool({*header} & {*_ID}) or _is_moodle(header, below)
        )
        if not table or not table.rows:
            raise CardMathError(
                f"{name} is not a Canvas export, a Moodle worksheet, or a roster: a CSV file with a column "
                "called ID and a row for each student."
            )
        self._table, self._name, self._had_mark = (
            table,
            name,
            not data.isascii() or data.startswith(codecs.BOM_UTF8),
        )
        header, first = [plain(cell) for cell in table.header], next(iter(table.rows.values()))
        canvas = {"id", "section"} <= set(header) or any(map(_ASSIGNMENT.fullmatch, header))
        self.platform = "Moodle" if _is_moodle(header, first) else "Canvas" if canvas else "roster"
        self._place = self._choose(table, column, earlier_column)
        self.column = table.header[self._place].strip()
        self._key = table.place("identifier") or 0 if self.platform == "Moodle" else table.place(*_ID) or 0
        people = [self._person(row, cells) for row, cells in table.rows.items()]
        self.people = [person for person in people if person.number]
        for person in self.people:
            if twin := next(
                (p for p in self.people if p.number == person.number and p.row < person.row), None
            ):
                raise CardMathError(
                    f"{name}: rows {twin.row} and {person.row} have the same ID, {person.number}."
                )
            if re.fullmatch(r"\d[.,]\d+e\+\d+", person.number):
                raise CardMathError(
                    f"{name}, row {person.row}: a spreadsheet has rounded the ID to {person.number}. "
                    "Export it again."
                )
        if self.platform == "Moodle":
            place = table.place("Maximum Grade") or min(self._place + 1, len(header) - 1)
            stated = [cells[place] for cells in table.rows.values()]
        else:  # Canvas states the points in a row that is nobody's
            stated = [table.rows[person.row][self._place] for person in people if not person.number]
        most = next(filter(number, stated), "")
        self.points, self._comma = number(most), "," in most or (not most and table.delimiter == ";")

    def _choose(self, table: Table, column: str | None, earlier: str | None) -> int:
        """The column to fill. A roster gets a new one if need be."""
        places = list(range(len(table.header)))
        if self.platform == "Canvas":
            places = [p for p in places if _ASSIGNMENT.fullmatch(table.header[p].strip())]
        names = {p: {plain(table.header[p]), plain(_ASSIGNMENT.sub(r"\1", table.header[p]))} for p in places}
        usual = {
            "Canvas": earlier if len(places) > 1 else None,
            "Moodle": "Grade",
            "roster": earlier or "total",
        }
        wanted = column or usual[self.platform]
        found = [p for p in places if not wanted or plain(wanted) in names[p]]
        if not found and self.platform == "Moodle" and not column:  # the grade stands before its maximum
            columns = list(zip(*table.rows.values()))
            found = [p - 1 for p in places if len(set(columns[p])) == 1 and number(columns[p][0])][-1:]
        if not found and self.platform == "roster":
            table.header.append(str(wanted))
            for cells in table.rows.values():
                cells.append("")
            return len(table.header) - 1
        if len(found) != 1 or (column and _IDENTIFIES.fullmatch(plain(column))):
            listed = ", ".join(repr(table.header[p]) for p in places) or "none; make the assignment first"
            raise CardMathError(f"Say with --column which column of {self._name} to fill. It has: {listed}.")
        return found[0]

    def _person(self, row: int, cells: list[str]) -> Person:
        header, own = [plain(heading) for heading in self._table.header], cells[self._key]
        named = [c for h, c in zip(header, cells) if h == "student" or ("name" in h and "user" not in h)]
        known = [cell for heading, cell in zip(header, cells) if _IDENTIFIES.search(heading) or "@" in cell]
        late = False
        if self.platform == "Moodle":
            own = match[1] if (match := _PARTICIPANT.fullmatch(own)) else ""
            named, late = (
                named or cells[1:2],
                any(re.search(r"\d.* late\b", cell) for cell in cells[: self._place]),
            )
            known += [] if "grade" in header else cells[2 : self._place]
        known += [cell.partition("@")[0] for cell in known]
        identifiers = frozenset(map(comparable, known)) - {""}
        name = " ".join(" ".join(named).split())
        return Person(
            row, comparable(own), name, identifiers, cells[self._place].strip().upper() == "EX", late
        )

    def owner(self, file: str, typed_id: str) -> Person | None:
        """The sender: the platform says, or its path holds their ID, or (on a roster) they typed it."""
        sender = comparable(sender_of(file).number)
        if sender and self.platform != "roster":
            return next((person for person in self.people if person.number == sender), None)
        words = {comparable(w) for pattern in (r"[^\W_]+", r"[^/]+") for w in re.findall(pattern, file)}
        words |= {comparable(file.rpartition("/")[2].rpartition(".")[0])}
        words = {word for word in words if len(word) > 3 or file.startswith((f"{word}/", f"{word}."))}
        for clues in [words, {comparable(typed_id)}] if self.platform == "roster" else [words]:
            if len(found := [person for person in self.people if person.identifiers & clues]) == 1:
                return found[0]
        return None

    def filled(self, totals: Mapping[Person, float]) -> bytes:
        """The export as it was, but for these people's cells in the chosen column."""
        rows, moodle = (
            {row: list(cells) for row, cells in self._table.rows.items()},
            self.platform == "Moodle",
        )
        for person, total in totals.items():
            if not person.excused:
                rows[person.row][self._place] = shown(total).replace(".", "," if self._comma else ".")
        encoding = "utf-8-sig" if self._had_mark else "utf-8"
        return write_table(
            [self._table.header, *rows.values()], "," if moodle else self._table.delimiter, encoding
        )
