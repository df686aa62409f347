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
    if set(names) == {"setup"} and len(submission.cells) > len(master.cells):
        return ["the cells have lost their labels: marked from the code as it stands"]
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
    waiting = dict(tests)
    for position, cell in enumerate(cells):
        if _is_the_students_code(submission, cell):
            name = "" if cell.name in tests else cell.name  # work typed into a test cell is added work
            steps.append(Step(name, describe(name), cell.source))
        answer = cell.name.removesuffix("-test")
        still_to_come = any(later.name == answer for later in cells[position:])
        if cell.name in waiting and submission.sources(answer) and not still_to_come:
            steps.append(waiting.pop(cell.name))  # other tests wait until the end
    # An added cell may finish or correct an answer after its test, so then every test gets a second turn.
    return steps + list((waiting if all(step.name for step in steps) else tests).values())


def _is_the_students_code(submission: Submission, cell: Typed) -> bool:
    if not cell.name:
        return cell.is_code
    original = submission.master.cells[cell.name]
    return original.cell_type == "code" and cell.source in submission.sources(cell.name)
