"""Making sense of a submitted notebook: which assignment it is, and what each cell is for."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from teachkit.core import CardMathError
from teachkit.course import edition
from teachkit.masters import HEADING, SECTION, Master, declared, student_cells
from teachkit.running._damaged import read_notebook, text_of

_TABLE = re.compile(r"The version for (.*)\.$|No ID yet: this is a practice", re.M)


class Typed(NamedTuple):
    """A submitted cell. `role` is "" if the master has no such cell."""

    role: str
    is_code: bool
    source: str


class HandedOut(NamedTuple):
    sources: dict[str, str]  # by role, in order
    lines: frozenset[str]
    editions: list[str]  # the stamps of files that ask just these questions


@cache
def handed_out(master: Master) -> HandedOut:
    cells = student_cells(master)
    return HandedOut(
        {role: cell.source for role, cell in cells if role},
        frozenset(line.strip() for _, cell in cells for line in cell.source.splitlines()),
        [edition(cell.source for _, cell in cells), master.source_hash, *master.stands_for],
    )


class Submission(NamedTuple):
    master: Master
    cells: list[Typed]
    notes: list[str]
    current: bool  # released from the master as it is now, so far as can be told
    table_id: str | None  # the ID in the saved table of settings, if one was saved

    def is_theirs(self, cell: Typed) -> bool:
        """Has the student written in this cell?"""
        return cell.source.split() not in ([], handed_out(self.master).sources.get(cell.role, "").split())

    def sources(self, role: str) -> list[str]:
        return [cell.source for cell in self.cells if cell.role == role and self.is_theirs(cell)]

    def prose(self, question: str) -> str:
        """A written answer: whatever the student added in its cell, or anywhere else under its heading."""
        parts, under, given = [], "", handed_out(self.master).lines - {""}
        for cell in self.cells:
            heading = None if cell.is_code or cell.role else HEADING.match(cell.source)
            if heading or (not cell.is_code and not cell.role and _is_a_section(cell.source, given)):
                under = f"q{int(heading[1])}" if heading else ""
            if cell.role == question or (
                not cell.role and under == question and (self.current or not heading)
            ):
                parts.append(
                    "\n".join(line for line in cell.source.splitlines() if line.strip() not in given)
                )
        return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def _is_a_section(source: str, given: frozenset[str]) -> bool:
    """Does this start with one of the master's headings, rather than one of the student's own?"""
    return bool(SECTION.match(source)) and source.strip().splitlines()[0].strip() in given


def _dig(data: Any, *keys: str) -> Any:
    with suppress(LookupError, TypeError):
        for key in keys:
            data = data[key]
        return data


def _label(cell: dict[str, Any]) -> str:
    """Such as "hw1-q1". Some editors drop the metadata, the cell's ID, or both."""
    label = _dig(cell, "metadata", "nbgrader", "grade_id") or cell.get("id")
    if not str(label).endswith(("-id", "-setup", "-test")) and not re.search(r"-q\d+$", str(label)):
        source = text_of(cell.get("source", ""))
        start = declared(source) if re.search(r"(?m)^hw\s*=", source) else None
        return f"{start[0]}-setup" if start else ""
    return str(label)


def read_submission(data: bytes, masters: list[Master]) -> Submission:
    """Raises CardMathError if nothing in the file can be marked."""
    notebook, whole = read_notebook(data)
    raw, stamp = notebook["cells"], _dig(notebook, "metadata", "cardmath")
    notes = [] if whole else [f"truncated or damaged file: {len(raw)} cells could be read"]
    labels, sources = list(map(_label, raw)), [text_of(cell.get("source", "")) for cell in raw]
    starts = [declared(source) for label, source in zip(labels, sources) if label.endswith("-setup")]
    terms = dict(filter(None, starts[::-1]))
    if _dig(stamp, "edition"):
        terms[str(_dig(stamp, "name"))] = str(_dig(stamp, "term"))

    def likeness(master: Master) -> tuple[int, bool, int]:
        ours = {f"{master.name}-{role}" for role in master.roles if role}
        held = sum(label in ours for label in labels)
        return (
            bool(held) * sum(label.startswith(master.name) for label in labels),
            terms.get(master.name) == master.term,
            held,
        )

    master = max(masters, key=likeness)
    if not likeness(master)[0]:
        known = ", ".join(sorted({master.name for master in masters}))
        raise CardMathError(notes[0] if notes else f"not this homework: it has no cell of {known}")
    stamped, term = _dig(stamp, "edition") or _dig(stamp, "master"), terms.get(master.name, master.term)
    current = term == master.term and stamped in (None, *handed_out(master).editions)
    if term != master.term:
        theirs, ours = (repr(each) if each else "the public one" for each in (term, master.term))
        notes.append(f"released for another term ({theirs}): marked as if for {ours}")
    elif not current:
        notes.append("released from another edition of the master: marked against the present one")
    if any(cell.get("attachments") for cell in raw if not str(cell.get("id")).startswith("text-")):
        notes.append("attached pictures: open the file to see them")
    cells, table_id = [], None
    for label, source, cell in zip(labels, sources, raw):
        role = label.removeprefix(f"{master.name}-")
        if role in handed_out(master).sources:
            cells.append(Typed(role, cell.get("cell_type") == "code", source))
        elif label.endswith("-setup"):
            notes.append(f"cells of several assignments: only {master.name} was marked")
        elif not label.endswith("-test"):
            cells.append(Typed("", cell.get("cell_type") == "code", source))
        if role == "setup" and table_id is None:
            table_id = _table_id(cell)
    submission = Submission(master, cells, notes, current, table_id)
    notes += _faults(submission)
    return submission


def _table_id(cell: dict[str, Any]) -> str | None:
    outputs = cell.get("outputs")
    for output in outputs if isinstance(outputs, list) else []:
        if table := _TABLE.search(text_of(_dig(output, "data", "text/plain") or _dig(output, "text"))):
            return table[1] or ""
    return None


def _perhaps_misplaced(submission: Submission) -> list[str]:
    """The blank written questions, if the student has added text that is part of no written answer."""
    answers = {q.name: submission.prose(q.name) for q in submission.master.questions if q.written}
    placed = {line.strip() for answer in answers.values() for line in answer.splitlines()}
    texts = [cell.source for cell in submission.cells if not cell.is_code and not cell.role]
    lines = {line.strip() for text in texts for line in text.splitlines()}
    stray = lines - placed - handed_out(submission.master).lines - {""}
    return [name for name, answer in answers.items() if stray and not answer]


def _faults(submission: Submission) -> list[str]:
    roles = list(handed_out(submission.master).sources)
    counts = Counter(cell.role for cell in submission.cells if cell.role)
    if set(counts) == {"setup"} and len(submission.cells) > len(roles):
        return ["the cells have lost their labels: marked from the code as it stands"]
    kinds = {"duplicated cell": [role for role in roles if counts[role] > 1]}
    if submission.current:
        kinds["deleted cell"] = [role for role in roles if not counts[role]]
        kinds["blank, but there is added text elsewhere in the file"] = _perhaps_misplaced(submission)
        kinds["edited test cell, replaced by the original"] = [
            role
            for role in roles
            for source in submission.sources(role)[:1]
            if role.endswith("-test") and not re.fullmatch(r'hw\.check\("\w+", \w+\)', source.strip())
        ]
    else:
        kinds["not in that edition"] = [role for role in roles if not counts[role] and "-" not in role]
    notes = [f"{fault}: {', '.join(found)}" for fault, found in kinds.items() if found]
    if submission.current and list(counts) != [role for role in roles if counts[role]]:
        notes.append("reordered cells")
    return notes
