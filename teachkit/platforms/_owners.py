"""Which platform a file or a class list is from, and whose each file is."""

import re
from itertools import permutations
from typing import NamedTuple

from teachkit.core import CardMathError
from teachkit.platforms import _canvas, _moodle, _roster
from teachkit.platforms._gradebook import ID_HEADINGS, Gradebook, Person, comparable
from teachkit.platforms._sender import Sender, could_be, words
from teachkit.platforms._table import plain, read_table


def sender_of(file: str) -> Sender:
    parts = file.split("/")
    for rest in ("/".join(parts[start:]) for start in range(len(parts))):  # it may have been unpacked
        if sender := _moodle.sender(rest) or _canvas.sender(rest):
            return sender
    return Sender(original=file)


def read_gradebook(data: bytes, name: str, column: str | None, earlier: str | None = None) -> Gradebook:
    """`column` is the one to fill, and `earlier` the one that was filled before."""
    table = read_table(data, name, _is_header)
    if not table and earlier:  # a list with no column called ID could be stored once
        table = read_table(data, name, lambda header, _: len(header) > 6 and plain(earlier) in header)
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


class Ownership(NamedTuple):
    person: Person | None
    note: str = ""  # a doubt; or why it is nobody's


def owner(book: Gradebook, file: str, typed_id: str) -> Ownership:
    """Whose mark this is. Where a platform has named the file, nothing that a student typed is a clue."""
    sender = sender_of(file)
    if sender.unsupported:
        return _nobody(sender.unsupported)
    if sender.platform:
        named = _by_the_platform(book, sender)
        if named.person or not _only_looks_named(book, sender):
            return named
    if person := _known_by(book, _words_of(file)):
        return Ownership(person)
    if book.platform != "roster":
        return _nobody(f"{book.platform} did not name this file, and its name holds nobody's login")
    if person := _known_by(book, {comparable(typed_id)}):
        return Ownership(person)
    return _nobody("neither its name nor the ID typed in it is one student's")


def _only_looks_named(book: Gradebook, sender: Sender) -> bool:
    """As hw_1_2027_ab1234.ipynb and ab1234_2027_03_01.ipynb look like Canvas's."""
    if sender.platform != "Canvas":
        return False
    return len(sender.number) < 3 or bool(re.search(r"\d", sender.name) and _known_by(book, {sender.name}))


def _nobody(cause: str) -> Ownership:
    return Ownership(None, f"matches nobody in the gradebook: {cause}")


def _by_the_platform(book: Gradebook, sender: Sender) -> Ownership:
    if book.platform == "roster":
        namesakes = [person for person in book.people if _spells(sender.name, person.name)]
        if len(namesakes) == 1:
            return Ownership(namesakes[0])
    if book.platform != sender.platform:
        return _nobody(f"it came from {sender.platform}, so give {sender.platform}'s gradebook")
    person = book.by_number.get(comparable(sender.number))
    if sender.platform == "Moodle" and _moodle.is_a_groups(book, sender, person):
        return _nobody(
            f"{sender.name!r} is not the name of participant {sender.number}; group work is not supported"
        )
    if not person and _canvas.is_the_test_student(sender.name):
        return _nobody("it is from Canvas's Test Student")
    if not person:
        return _nobody(f"it has no student number {sender.number}")
    if sender.platform == "Canvas" and not could_be(sender.name, person.name):
        return Ownership(
            person, f"sent as {sender.name!r}: if that is a group, only this member gets the mark"
        )
    return Ownership(person)


def _spells(sent_as: str, name: str) -> bool:
    """Is this the whole name, in any order?"""
    parts = words(name)
    return 0 < len(parts) < 6 and "".join(words(sent_as)) in map("".join, permutations(parts))


def _known_by(book: Gradebook, clues: set[str]) -> Person | None:
    found = {person for clue in clues for person in book.by_identifier.get(clue, ())}
    return found.pop() if len(found) == 1 else None


def _words_of(file: str) -> set[str]:
    """What in a path could be an ID. A short word is one only if it names the file or its first folder."""
    stem = file.rpartition("/")[2].rpartition(".")[0]
    found = map(comparable, [*re.findall(r"[^\W_]+", file), *file.split("/"), stem])
    return {word for word in found if len(word) > 3 or file.startswith((f"{word}/", f"{word}."))}
