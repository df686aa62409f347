"""Moodle: its grading worksheet, and the folders in its zip of submissions."""

import re

from teachkit.platforms._gradebook import (
    ID_HEADINGS,
    IDENTIFIES,
    Gradebook,
    Person,
    identifiers,
    person_in,
    which_column,
)
from teachkit.platforms._sender import Sender
from teachkit.platforms._table import Table, number, plain

_FOLDER = re.compile(r"([^/]*_(\d+)_assignsubmission_(?:file|onlinetext)_?/?)(.*)")
_PARTICIPANT = re.compile(r"\s*[^\d\s][^\d]*(\d+)\s*")


def sender(file: str) -> Sender | None:
    match = _FOLDER.match(file)
    return Sender(match[2], prefix=match[1], original=match[3]) if match else None


def is_header(header: list[str], below: list[str]) -> bool:
    """Its headings are in the language of the site, so it is known by its shape as well."""
    if {"identifier", "grade"} <= set(header):
        return True
    shaped = len(header) > 6 and all(header[:7]) and bool(below and _PARTICIPANT.fullmatch(below[0]))
    return shaped and not set(header) & set(ID_HEADINGS)


def recognises(table: Table) -> bool:
    return is_header([plain(heading) for heading in table.header], next(iter(table.rows.values())))


def read(table: Table, column: str | None, earlier: str | None) -> Gradebook:
    place = _column(table, column)
    key = table.place("Identifier") or 0
    matches = {row: _PARTICIPANT.fullmatch(cells[key]) for row, cells in table.rows.items()}
    people = [_person(table, row, match[1], place) for row, match in matches.items() if match]
    maximum = table.place("Maximum Grade") or min(place + 1, len(table.header) - 1)
    return Gradebook("Moodle", table, place, people, next(filter(number, table.column(maximum)), ""), ",")


def _column(table: Table, column: str | None) -> int:
    places = range(len(table.header))
    place = table.place(column or "Grade")
    if place is not None and not IDENTIFIES.fullmatch(plain(table.header[place])):
        return place
    maxima = [each for each in places if len(set(table.column(each))) == 1 and number(table.column(each)[0])]
    if column or not maxima:
        raise which_column(table, places)
    return maxima[-1] - 1  # the grade stands before its maximum


def _person(table: Table, row: int, participant: str, place: int) -> Person:
    cells = table.rows[row]
    person = person_in(table, row, participant, place)
    more = cells[2:place] if table.place("Grade") is None else []
    return person._replace(
        name=person.name or cells[1],
        identifiers=person.identifiers | identifiers(more),
        late=any(re.search(r"\d.* late\b", cell) for cell in cells[:place]),
    )
