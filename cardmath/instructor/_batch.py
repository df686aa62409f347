"""Grading a folder: which files count, and keeping every finished mark safe on disk."""

import os
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from hashlib import sha256
from itertools import count
from pathlib import Path

from cardmath._errors import CardMathError
from cardmath._progress import progress
from cardmath.homework import plain_id
from cardmath.instructor._files import replace_file
from cardmath.instructor._keys import TIMEOUT, Solver
from cardmath.instructor._marking import Marked, mark_file
from cardmath.instructor._master import read_masters
from cardmath.instructor._reading import LARGEST_FILE
from cardmath.instructor._reports import feedback_page, grade_file, written_page
from cardmath.instructor._running import Runner
from cardmath.instructor._sandbox import Sandbox

_CLUTTER = {".ipynb_checkpoints", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"}


class Outputs:
    """The three things that a run writes, all named after the grade file."""

    def __init__(self, grades: Path) -> None:
        if grades.suffix.lower() != ".csv" or grades.is_dir():
            raise CardMathError(f"--out must name a .csv file, not {grades}.")
        self.grades = grades
        self.written = grades.with_name(f"{grades.stem}-written.html")
        self.feedback = grades.with_name(f"{grades.stem}-feedback")

    def holds(self, path: Path) -> bool:
        """Is this file the output of this run or an earlier one?"""
        home = self.grades.parent.resolve()
        path = path.parent.resolve() / path.name
        ours = rf"{re.escape(self.grades.stem)}(-old\d+)?(\.csv|-written\.html|-feedback)"
        return path.is_relative_to(home) and bool(re.fullmatch(ours, path.relative_to(home).parts[0], re.I))

    def make_room(self) -> None:
        """Set an earlier run aside. Its grade file may hold marks that the instructor typed in."""
        names = (Outputs(self.grades.with_stem(f"{self.grades.stem}-old{n}")) for n in count(1))
        old = next(old for old in names if not any(path.exists() for path in vars(old).values()))
        for role, path in vars(self).items():
            if path.exists():
                path.rename(vars(old)[role])
                print(f"Kept the earlier {path.name} as {vars(old)[role].name}.")
        self.feedback.mkdir(parents=True)

    def page_for(self, file: str, row: Marked) -> Path:
        """A name that is safe on any system, and different for every file."""
        words = re.sub(r"[^A-Za-z0-9]+", "-", f"{row.assignment} {row.student_id or file}").strip("-")
        return self.feedback / f"{words[:60]}-{sha256(os.fsencode(file)).hexdigest()[:8]}.html"


def _files(folder: Path, outputs: Outputs) -> list[str]:
    """Every file, and every folder that cannot be opened."""
    if not folder.is_dir():
        raise CardMathError(f"{folder} is not a folder.")
    found: list[Path] = []
    failures: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        found += [Path(parent, name) for name in names + [f for f in folders if Path(parent, f).is_symlink()]]
    found += [Path(error.filename) for error in failures]
    paths = [path.relative_to(folder) for path in found if not outputs.holds(path)]
    files = [p.as_posix() for p in paths if not _CLUTTER & set(p.parts) and not p.name.startswith("._")]
    if not files:
        raise CardMathError(f"{folder} holds no files to grade.")
    return sorted(files)


def _with_shared_ids_noted(rows: dict[str, Marked]) -> dict[str, Marked]:
    users = defaultdict(list)
    for file, row in rows.items():
        users[row.assignment, plain_id(row.student_id)].append(file)
    noted = {}
    for file, row in rows.items():
        others = [other for other in users[row.assignment, plain_id(row.student_id)] if other != file]
        note = [f"ID used twice or more: also in {', '.join(others)}"] if row.student_id and others else []
        noted[file] = replace(row, notes=row.notes + note)
    return noted


def grade(folder: Path, out: Path, masters_folder: Path | None, timeout: int, jobs: int) -> None:
    outputs = Outputs(out)
    rows = {file: Marked(notes=["not marked: the run stopped first"]) for file in _files(folder, outputs)}
    masters, unreadable = read_masters(masters_folder), list[str]()
    sandbox = Sandbox([folder, out.parent, masters[0].path.parent])
    if sandbox.why_not:
        print(f"The students' code is not isolated: {sandbox.why_not}. It runs with your rights.")
    outputs.make_room()

    def save() -> dict[str, Marked]:
        noted = _with_shared_ids_noted(rows)
        replace_file(outputs.grades, grade_file(noted, masters))
        replace_file(outputs.written, written_page(noted, masters))
        return noted

    def mark(file: str) -> None:
        try:
            with (folder / file).open("rb") as stream:
                rows[file] = mark_file(stream.read(LARGEST_FILE + 1), {}, masters, runner, solver)
        except OSError as error:
            unreadable.append(file)
            rows[file] = Marked(notes=[f"not marked: it could not be read ({error.strerror})"])
        replace_file(outputs.page_for(file, rows[file]), feedback_page(file, rows[file]))

    save()
    runner, pool = Runner(sandbox, timeout), ThreadPoolExecutor(jobs)
    with Solver(max(timeout, TIMEOUT)) as solver:
        try:
            with progress("Grading", len(rows)) as advance:
                for done in as_completed([pool.submit(mark, file) for file in rows]):
                    done.result()
                    save()
                    advance(1)
            for file in [file for file, row in rows.items() if row.timed_out]:
                mark(file)  # alone, in case the machine was busy
        finally:
            runner.stop()
            pool.shutdown(cancel_futures=True)
    noted = save().values()
    written = sum(mark.score is None for row in noted for mark in row.marks)
    print(
        f"{outputs.grades}: {len(noted)} files, {sum(bool(row.notes) for row in noted)} with a note to read."
    )
    print(f"{outputs.written}: {written} written answers for you to mark. They are not in the scores.")
    print(f"{outputs.feedback}: a page for each file.")
    if unreadable:
        raise CardMathError(f"could not read {', '.join(unreadable)}. Everything else was graded.")
