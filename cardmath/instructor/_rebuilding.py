"""Joining a student's cells to the master's tests, and saying what was out of place."""

from collections import Counter
from typing import NamedTuple

from cardmath.instructor._submission import Submission, Typed


class Step(NamedTuple):
    """A cell to run: its short name in the master (if any), what to call it in a note, and its code."""

    name: str
    label: str
    source: str


def describe(name: str) -> str:
    if name.endswith("-test"):
        return f"the test of {name.removesuffix('-test')}"
    return {"id": "the ID cell", "setup": "the setup cell", "": "an added cell"}.get(
        name, f"the answer to {name}"
    )


def faults(submission: Submission) -> list[str]:
    master, names = submission.master, [cell.name for cell in submission.cells if cell.name]
    counts = Counter(names)
    kinds = {
        "deleted cell": [name for name in master.cells if not counts[name]],
        "duplicated cell": [name for name in master.cells if counts[name] > 1],
        "edited test cell, replaced by the original": [
            name for name in master.cells if name.endswith("-test") and submission.sources(name)
        ],
    }
    notes = [f"{fault}: {', '.join(found)}" for fault, found in kinds.items() if found]
    return notes + ["reordered cells"] * (list(counts) != [name for name in master.cells if counts[name]])


def plans(submission: Submission) -> list[list[Step]]:
    """The cells to run. If they were reordered there are two plans: the student's order and the master's."""
    order, place, places = list(submission.master.cells), 0, []
    for cell in submission.cells:  # an added cell travels with the one above it
        place = order.index(cell.name) if cell.name else place
        places.append(place)
    restored = [cell for _, cell in sorted(zip(places, submission.cells), key=lambda pair: pair[0])]
    first, second = _plan(submission, submission.cells), _plan(submission, restored)
    return [first] if first == second else [first, second]


def _plan(submission: Submission, cells: list[Typed]) -> list[Step]:
    master = submission.master
    # Every test starts afresh from the ID that the marks will be filed under.
    version = f"student_id = {submission.student_id!r}\n"
    restart = (
        f"from cardmath import homework\nhw = homework.start({master.name!r}, {submission.student_id!r})\n"
    )
    steps = [Step("setup", describe("setup"), version + master.cells["setup"].source)]
    tests = {
        name: Step(name, describe(name), restart + cell.source)
        for name, cell in master.cells.items()
        if name.endswith("-test")
    }
    for position, cell in enumerate(cells):
        if cell.name in tests:
            # A test runs in its place if the answer is complete by then, and otherwise at the end.
            answer = cell.name.removesuffix("-test")
            if submission.sources(answer) and all(later.name != answer for later in cells[position:]):
                steps.append(tests.pop(cell.name))
        elif cell.name:
            is_code = master.cells[cell.name].cell_type == "code" and not cell.name.endswith("-test")
            if is_code and cell.source in submission.sources(cell.name):
                steps.append(Step(cell.name, describe(cell.name), cell.source))
        elif cell.is_code:
            steps.append(Step("", describe(""), cell.source))
    return steps + list(tests.values())
