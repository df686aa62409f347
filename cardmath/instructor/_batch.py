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
from cardmath.homework._version import plain_id
from cardmath.instructor._marking import Marked, mark_file
from cardmath.instructor._masters import masters
from cardmath.instructor._reports import feedback_page, grade_file, written_page
from cardmath.instructor._running import Runner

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

    def page_for(self, row: Marked) -> Path:
        """A name that is safe on any system, and different for every file."""
        words = re.sub(r"[^A-Za-z0-9]+", "-", f"{row.assignment} {row.student_id or row.file}").strip("-")
        return self.feedback / f"{words[:60]}-{sha256(os.fsencode(row.file)).hexdigest()[:8]}.html"


def _write(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that it is never half written."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _files(folder: Path, outputs: Outputs) -> list[str]:
    if not folder.is_dir():
        raise CardMathError(f"{folder} is not a folder.")
    found = [path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir()]
    paths = [path.relative_to(folder) for path in found if not outputs.holds(path)]
    files = [p.as_posix() for p in paths if not _CLUTTER & set(p.parts) and not p.name.startswith("._")]
    if not files:
        raise CardMathError(f"{folder} holds no files to grade.")
    return sorted(files)


def _with_shared_ids_noted(rows: list[Marked]) -> list[Marked]:
    users = defaultdict(list)
    for row in rows:
        users[row.assignment, plain_id(row.student_id)].append(row.file)
    noted = []
    for row in rows:
        others = [file for file in users[row.assignment, plain_id(row.student_id)] if file != row.file]
        note = [f"ID used twice or more: also in {', '.join(others)}"] if row.student_id and others else []
        noted.append(replace(row, notes=row.notes + note))
    return noted


def grade(folder: Path, out: Path, timeout: int, jobs: int) -> None:
    outputs = Outputs(out)
    rows = {
        file: Marked(file, notes=["not marked: the run stopped first"]) for file in _files(folder, outputs)
    }
    masters()  # load them once, before the threads start
    outputs.make_room()

    def save() -> list[Marked]:
        noted = _with_shared_ids_noted(list(rows.values()))
        _write(outputs.grades, grade_file(noted))
        _write(outputs.written, written_page(noted))
        return noted

    save()
    runner, pool = Runner(timeout), ThreadPoolExecutor(jobs)
    try:
        with progress("Grading", len(rows)) as advance:
            for done in as_completed([pool.submit(mark_file, folder, file, runner) for file in rows]):
                row = done.result()
                rows[row.file] = row
                _write(outputs.page_for(row), feedback_page(row))
                save()
                advance(1)
    finally:
        runner.stop()
        pool.shutdown(cancel_futures=True)
    noted = save()
    written = sum(mark.question.written for row in noted for mark in row.marks)
    print(
        f"{outputs.grades}: {len(noted)} files, {sum(bool(row.notes) for row in noted)} with a note to read."
    )
    print(f"{outputs.written}: {written} written answers for you to mark. They are not in the scores.")
    print(f"{outputs.feedback}: a page for each file.")
