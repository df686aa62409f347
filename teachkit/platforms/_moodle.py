"""Moodle: its grading worksheet, and the folders in its zip of submissions.

Every word of a worksheet is in the language of the site, so it is read by its cells. Its columns are:
participant, [name, e-mail and so on,] status, [group,] grade, maximum or scale, ..., date of the grade, ...
"""

import re

from teachkit.platforms._gradebook import Gradebook, Person, comparable, identifiers, which_column
from teachkit.platforms._sender import Sender
from teachkit.platforms._table import Table, number

_FOLDER = re.compile(r"([^/]*)_(\d+)_assignsubmission_(?:file|onlinetext)_?/?")
_PARTICIPANT = re.compile(r"\s*[^\d\s][^\d]*(\d+)\s*")
_DATE = re.compile(r"\s*-\s*|.*\d[:.h]\d\d\b.*")
_HOW_LONG = re.compile(r".* - .*\d.*")  # a status that tells of a time
_LATE = re.compile(r"\d.* (late|zu spät)\b")
_NOT_LATE = re.compile("overdue|Extension|überfällig|verlängert|Verlängerung")


def sender(file: str) -> Sender | None:
    match = _FOLDER.match(file)
    return (
        Sender("Moodle", match[1], match[2], prefix=match[0], original=file[match.end() :]) if match else None
    )


def is_a_row(cells: list[str]) -> bool:
    """A participant; and further on a maximum or a scale, and after that a date."""
    if not cells or not _PARTICIPANT.fullmatch(cells[0]):
        return False
    limits = [place for place, cell in enumerate(cells) if place > 2 and _could_be_a_limit(cell)]
    return bool(limits) and any(map(_is_a_date, cells[limits[0] + 1 :]))


def _could_be_a_limit(cell: str) -> bool:
    return bool(number(cell)) or "\n" in cell.strip()  # a scale has a line for each of its grades


def _is_a_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell)) and number(cell) is None


def is_header(header: list[str], below: list[str]) -> bool:
    if {"identifier", "grade"} <= set(header):
        return True
    return all(header[:5]) and not is_a_row(header) and is_a_row(below)


def read(table: Table, column: str | None, earlier: str | None) -> Gradebook:
    rows = {row: cells for row, cells in table.rows.items() if _PARTICIPANT.fullmatch(cells[0])}
    table = table._replace(rows=rows)
    place = _grade_column(table)
    if place is None or (column and table.place(column) != place):
        raise which_column(table, range(len(table.header)) if place is None else [place])
    maximum = table.place("Maximum Grade", "Scale") or min(place + 1, len(table.header) - 1)
    dates = [each for each in range(place + 1, len(table.header)) if all(map(_is_a_date, table.column(each)))]
    return Gradebook(
        "Moodle",
        table,
        place,
        [_person(row, cells[:place]) for row, cells in rows.items()],
        maximum=next(filter(number, table.column(maximum)), ""),
        sent_back=list(range(max(dates, default=len(table.header) - 1) + 1)),  # without the old comments
        groups=frozenset(table.column(group)) if (group := table.place("Group", "Gruppe")) else frozenset(),
        on_a_scale=any("\n" in cell.strip() for cell in table.column(maximum)),
    )


def _grade_column(table: Table) -> int | None:
    """The grade stands before the maximum or the scale, which is the same for everyone."""
    if not table.rows:
        return None
    if place := table.place("Grade"):
        return place
    for place in range(2, len(table.header) - 1):
        first, *others = table.column(place + 1)
        grades_fit = "\n" in first or all(
            not cell or number(cell) is not None for cell in table.column(place)
        )
        later = next(iter(table.rows.values()))[place + 2 : place + 4]
        if _could_be_a_limit(first) and set(others) <= {first} and grades_fit and any(map(_is_a_date, later)):
            return place
    return None


def _person(row: int, cells: list[str]) -> Person:
    """`cells` are those before the grade. With anonymous marking they hold no name."""
    participant = comparable(_PARTICIPANT.sub(r"\1", cells[0]))
    status = next(filter(_HOW_LONG.fullmatch, cells[1:]), "")
    late = bool(_LATE.search(status))
    known = [cell for cell in cells[2:-1] if " " not in cell.strip()]
    return Person(
        row,
        participant,
        name=cells[1].strip() if len(cells) > 2 else "",
        identifiers=identifiers(known),
        late=late,
        unread_status="" if late or _NOT_LATE.search(status) else status,
    )
