"""Canvas: its gradebook export, and the names in its zip of submissions."""

import re

from teachkit.platforms._gradebook import ID_HEADINGS, Gradebook, person_in, which_column
from teachkit.platforms._sender import Sender
from teachkit.platforms._table import Table, number, plain

_ASSIGNMENT = re.compile(r"(.*?) *\(\d+\)")
_FILE = re.compile(r"([^_/]*(_LATE)?_(\d+)_(?:(\d+)_|(?=text\.html)))(.*)")
_ANONYMOUS = re.compile(r"((LATE_)?(anon_[A-Za-z0-9]+)_(\d+)_)(.*)")


def sender(file: str) -> Sender | None:
    match = _ANONYMOUS.match(file) or _FILE.match(file)
    if not match:
        return None
    return Sender(match[3], bool(match[2]), int(match[4] or 0), match[1], match[5])


def recognises(table: Table) -> bool:
    headings = [plain(heading) for heading in table.header]
    return {"id", "section"} <= set(headings) or any(map(_ASSIGNMENT.fullmatch, headings))


def read(table: Table, column: str | None, earlier: str | None) -> Gradebook:
    place = _column(table, column, earlier)
    key = table.place(*ID_HEADINGS) or 0
    people = [
        person_in(table, row, cells[key], place) for row, cells in table.rows.items() if cells[key].strip()
    ]
    stated = [cells[place] for cells in table.rows.values() if not cells[key].strip()]  # "Points Possible"
    return Gradebook("Canvas", table, place, people, next(filter(number, stated), ""), table.delimiter)


def _column(table: Table, column: str | None, earlier: str | None) -> int:
    """The one that is named, with or without its number; or else the only one, or the one filled before."""
    assignments = [
        place for place, heading in enumerate(table.header) if _ASSIGNMENT.fullmatch(heading.strip())
    ]
    if not column and len(assignments) == 1:
        return assignments[0]
    wanted = plain(column or earlier or "")
    found = [place for place in assignments if wanted in _names(table.header[place])]
    if len(found) != 1:
        raise which_column(table, assignments)
    return found[0]


def _names(heading: str) -> tuple[str, str]:
    return plain(heading), plain(_ASSIGNMENT.sub(r"\1", heading))
