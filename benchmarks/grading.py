"""A class of 30, by `cardmath grade` and by plain `nbgrader autograde`. Wall-clock time, one run each."""

import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.api import Gradebook
from report import Result
from submissions import ROOT, Work

STUDENTS = [f"s{number:02}" for number in range(30)]


def _run(home: Path, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=home, check=True, capture_output=True)
    return time.perf_counter() - start


def class_of_thirty() -> list[Result]:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "source/hw").mkdir(parents=True)
        shutil.copy(ROOT / "notebooks/instructor/solitaire.ipynb", home / "source/hw")
        for number, student in enumerate(STUDENTS):
            work = Work("solitaire", student).write(f"q{number % 8 + 1}", "")  # each leaves one question out
            work.save(home / "submitted" / student / "hw/solitaire.ipynb")
        ours = _run(home, "cardmath", "grade", "submitted")
        _run(home, "nbgrader", "generate_assignment", "hw")
        theirs = _run(home, "nbgrader", "autograde", "hw")
        with (home / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            scores = [float(row["score"]) for row in csv.DictReader(file)]
        with Gradebook(f"sqlite:///{home / 'gradebook.db'}") as book:
            expected = [book.find_submission("hw", student).code_score for student in STUDENTS]
    return [Result("grade a class of 30", ours, theirs, 2, 0, scores == expected)]
