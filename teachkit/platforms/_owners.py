"""Which platform a file or a class list is from, and whose each file is."""

import re

from teachkit.core import CardMathError
from teachkit.platforms import _canvas, _moodle, _roster
from teachkit.platforms._gradebook import ID_HEADINGS, Gradebook, Person, comparable
from teachkit.platforms._sender import Sender
from teachkit.platforms._table import read_table


def sender_of(file: str) -> Sender:
    parts = file.split("/")
    for rest in ("/".join(parts[start:]) for start in range(len(parts))):  # it may have been unpacked
        if sender := _moodle.sender(rest) or _canvas.sender(rest):
            return sender
    return Sender(original=file)


def read_gradebook(data: bytes, name: str, column: str | None, earlier: str | None = None) -> Gradebook:
    """`column` is the one to fill, and `earlier` the one that was filled before."""
    table = read_table(data, name, _is_header)
    if not table or not table.rows:
        raise CardMathError(
            f"{name} is not a Canvas export, a Moodle worksheet, or a roster: a CSV file with a column "
            "called ID and a row for each student."
        )
    if _moodle.recognises(table):
        return _moodle.read(table, column, earlier)
    if _canvas.recognises(table):
        return _canvas.read(table, column, earlier)
    return _roster.read(table, column, earlier)


def _is_header(header: list[str], below: list[str]) -> bool:
    return bool(set(header) & set(ID_HEADINGS)) or _moodle.is_header(header, below)


def owner(book: Gradebook, file: str, typed_id: str) -> Person | None:
    """The sender: the platform says, or its path holds their ID, or (on a roster) they typed it."""
    sender = sender_of(file)
    if sender.number and book.platform != "roster":
        return book.by_number.get(comparable(sender.number))
    if person := _known_by(book, _words_of(file)):
        return person
    return _known_by(book, {comparable(typed_id)}) if book.platform == "roster" else None


def _known_by(book: Gradebook, clues: set[str]) -> Person | None:
    found = [person for person in book.people if person.identifiers & clues]
    return found[0] if len(found) == 1 else None


def _words_of(file: str) -> set[str]:
    """What in a path could be an ID. A short word is one only if it names the file or its first folder."""
    stem = file.rpartition("/")[2].rpartition(".")[0]
    words = map(comparable, [*re.findall(r"[^\W_]+", file), *file.split("/"), stem])
    return {word for word in words if len(word) > 3 or file.startswith((f"{word}/", f"{word}."))}
