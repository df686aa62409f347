"""`cardmath grade`, through the real nbgrader."""

import csv
import os
import shutil
import signal
import subprocess
import sys
import time
from importlib.util import find_spec

import nbformat
import pytest
from lessons import LESSONS, ROOT
from needs import need
from submissions import Work

from cardmath import homework
from cardmath._cli import main

FULL = 16
HOSTILE = '<script>alert("é")</script>'
STUBBORN = "while True:\n    try:\n        while True: pass\n    except BaseException:\n        pass"


@pytest.fixture(scope="module", autouse=True)
def nbgrader():
    need(find_spec("nbgrader"), "nbgrader is not installed: uv run --extra instructor pytest")


def copied_numbers():
    work, theirs = Work("solitaire", "cd5678", solved=False), homework.start("solitaire", "ab1234")
    for question in ("q1", "q2", "q3", "q5", "q6", "q8"):
        work.write(question, f"{question} = {theirs._key(question).truth}")
    return work.add("setup", 'hw = homework.start("solitaire", "ab12" "34")')


def reversed_work():
    """Upside down, with an answer that needs the one before it."""
    work = Work("symmetry", "f9")
    return work.write("q2", ["q1 + 1\n", *work.cell("q2")["source"]]).reverse()


def damaged():
    return Work("symmetry", "f12").text().replace('"id": "symmetry-q2",', "<<<<<<< HEAD").encode()


def answered_elsewhere(cell=None):
    """A wrong answer in its cell, and the right one further down. So is a written answer."""
    work = Work("symmetry", f"elsewhere {cell}")
    right = work.cell("q2")["source"]
    work.write("q2", "q2 = 5").write("q7", "").add("q7", "It is below the cell.", "markdown")
    return work.write(cell, right) if cell else work.add("q9-test", right)


def unlabelled():
    work = Work("symmetry", "f13").write("q7", "It has no label.").without_metadata()
    for cell in work.cells:
        del cell["id"]
    return work


def cut_before(work, name):
    return work.text().partition(f'"id": "{work.name}-{name}"')[0].encode()


def the_class():
    """file: (its content, its score, what its note must say)"""
    master = (ROOT / "notebooks/instructor/solitaire.ipynb").read_text(encoding="utf-8")
    return {
        "ab1234/solitaire.ipynb": (Work("solitaire", "ab1234"), FULL, ""),
        "ab1234/symmetry.ipynb": (Work("symmetry", "ab1234"), FULL, ""),
        "Zoë Ñ_late_17 (1).IPYNB": (Work("symmetry", "Zoë").write("q7", HOSTILE), FULL, ""),
        "master.ipynb": (
            master.replace('student_id = \\"\\"', "student_id = 77").encode(),
            FULL,
            "edited test",
        ),
        "=formula.ipynb": (Work("solitaire", "=1+1").write("q1", f"q1 = {HOSTILE!r}"), FULL - 1, ""),
        "untouched-1.ipynb": (Work("solitaire", "u1", solved=False), 0, ""),
        "untouched-2.ipynb": (Work("symmetry", "u2", solved=False), 0, ""),
        "copied.ipynb": (copied_numbers(), 0, "duplicated cell: setup"),
        "loop.ipynb": (
            Work("symmetry", "f1").write("q2", "while True: print('x' * 999)"),
            FULL - 2,
            "endless loop",
        ),
        "loop-in-test.ipynb": (
            Work("symmetry", "f2").write("q3", "def block_hands(b, k):\n    while True: pass"),
            FULL - 2,
            "endless loop?) in the test of q3",
        ),
        "stubborn.ipynb": (
            Work("symmetry", "f3").add("q1", STUBBORN),
            FULL,
            "endless loop?) in an added cell",
        ),
        "dead.ipynb": (
            Work("symmetry", "f4").write("q2", "import os; os._exit(1)"),
            FULL - 2,
            "dead kernel in the answer to q2",
        ),
        "exit.ipynb": (Work("symmetry", "f5").add("q1", "exit()").add("q2", "input()"), FULL, "SystemExit"),
        "syntax.ipynb": (
            Work("symmetry", "f6").write("q2", "q2 = 47,008"),
            FULL - 2,
            "syntax error in the answer to q2",
        ),
        "twice.ipynb": (
            Work("symmetry", "f7").duplicate("q2").duplicate("q2-test").duplicate("q7"),
            FULL,
            "duplicated cell: q2, q2-test, q7",
        ),
        "deleted.ipynb": (
            Work("symmetry", "f8").delete("setup", "q1-test", "q2"),
            FULL - 2,
            "deleted cell: setup, q1-test, q2",
        ),
        "moved.ipynb": (reversed_work(), FULL, "reordered"),
        "edited.ipynb": (
            Work("symmetry", "f10").write("q2", "q2 = 1").write("q2-test", "2"),
            FULL - 2,
            "edited test cell",
        ),
        "cut.ipynb": (cut_before(Work("symmetry", "f11"), "q4"), 5, "truncated"),
        "stub.ipynb": (b'{\n "cells": [\n  {\n   "cell_ty', None, "truncated"),
        "empty.ipynb": (b"", None, "empty file"),
        "lesson.ipynb": (LESSONS[1].read_bytes(), None, "not this homework"),
        "scan.pdf": (b"%PDF-1.7 \xff\x00", None, "not a notebook"),
        "damaged.ipynb": (damaged(), FULL - 2, "damaged file"),
        "in-the-test.ipynb": (answered_elsewhere("q2-test"), FULL, "edited test cell"),
        "at-the-end.ipynb": (answered_elsewhere(), FULL, ""),
        "unlabelled.ipynb": (unlabelled(), FULL, "lost their labels"),
        "two-ids.ipynb": (
            Work("symmetry", "").write("id", 'student_id = "x"\nstudent_id = (2026_01)'),
            FULL,
            "more than one ID",
        ),
        "anonymous.ipynb": (Work("symmetry", ""), FULL, "missing ID"),
        "shared-1.ipynb": (Work("symmetry", "twin"), FULL, "ID used twice or more: also in shared-2"),
        "shared-2.txt": (
            Work("symmetry", " TWIN").without_metadata().text().encode("utf-16"),
            FULL,
            "ID used twice",
        ),
    }


def read_grades(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"].removeprefix("'"): row for row in csv.DictReader(file)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(nbgrader, tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    files = {file: entry[0] for file, entry in the_class().items()} | {".ipynb_checkpoints/old.ipynb": b""}
    for file, content in files.items():
        path = home / "in" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.text().encode())
    before = contents(home / "in")
    assert main(["grade", str(home / "in"), "--out", str(home / "grades.csv"), "--timeout", "8"]) == 0
    assert contents(home / "in") == before
    return home


@pytest.mark.parametrize("file", the_class())
def test_each_file_gets_its_marks_and_its_note(graded, file):
    (_, score, note), row = the_class()[file], read_grades(graded / "grades.csv")[file]
    assert (row["score"], row["max_score"]) == (("", "") if score is None else (str(score), str(FULL))), row
    assert note in row["note"] and bool(note) == bool(row["note"])


def test_the_grade_file(graded):
    data, rows = (graded / "grades.csv").read_bytes(), read_grades(graded / "grades.csv")
    assert data.startswith(b"\xef\xbb\xbffile,student_id,assignment,score,max_score,note,q1,q2,")
    assert set(rows) == set(the_class())
    assert b"'=formula.ipynb,'=1+1,solitaire," in data and ",Zoë,".encode() in data
    assert rows["ab1234/solitaire.ipynb"]["q9"] == "to mark, out of 2"
    assert rows["two-ids.ipynb"]["student_id"] == "202601"
    assert rows["untouched-1.ipynb"]["q9"] == "to mark, out of 2 (blank)"


def test_the_pages_keep_text_as_text_and_hide_the_tests(graded):
    pages = [path.read_text(encoding="utf-8") for path in (graded / "grades-feedback").iterdir()]
    assert len(pages) == len(the_class())
    assert not any("<script" in page or "assert_right" in page or "HIDDEN" in page for page in pages)
    assert sum("&lt;script&gt;alert(&quot;é" in page for page in pages) == 2
    written = (graded / "grades-written.html").read_text(encoding="utf-8")
    assert "<pre>It is below the cell.</pre>" in written and "<pre>It has no label.</pre>" in written
    assert "<script" not in written and "&lt;script" in written and "Model answer" in written


def test_a_second_run_keeps_the_first_and_does_not_grade_its_outputs(tmp_path):
    (tmp_path / "empty.ipynb").touch()
    (tmp_path / "grades.csv").write_bytes(b"marks typed in")
    for _ in range(2):
        assert main(["grade", str(tmp_path), "--out", str(tmp_path / "grades.csv")]) == 0
    assert (tmp_path / "grades-old1.csv").read_bytes() == b"marks typed in"
    assert list(read_grades(tmp_path / "grades.csv")) == ["empty.ipynb"]


@pytest.mark.parametrize("words", [["missing"], ["."], [".", "--out", "a.ipynb"], [".", "--timeout", "0"]])
def test_bad_arguments_write_nothing(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    assert main(["grade", *words]) == 1
    assert capsys.readouterr().err.count("\n") == 1 and not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to a single process")
def test_an_interrupted_run_keeps_the_finished_marks(tmp_path):
    started = tmp_path / "started"
    Work("symmetry", "a").save(tmp_path / "in/a.ipynb")
    Work("symmetry", "b").add("q1", f"open({str(started)!r}, 'w')\nwhile True: pass").save(
        tmp_path / "in/b.ipynb"
    )
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import cardmath.__main__"
    )
    command = [sys.executable, "-c", start, "grade", "in", "--jobs=1", "--timeout=100"]
    process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE)
    try:
        for _ in range(600):
            if started.exists():
                break
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    finally:
        process.kill()
    rows = read_grades(tmp_path / "grades.csv")
    assert process.returncode == 130 and b"Traceback" not in errors
    assert rows["a.ipynb"]["score"] == str(FULL)
    assert rows["b.ipynb"]["score"] == "" and "not marked" in rows["b.ipynb"]["note"]


@pytest.mark.parametrize("name", ["solitaire", "symmetry"])
def test_the_student_versions_are_what_nbgrader_makes_of_the_masters(name):
    from cardmath.instructor._masters import student_version

    master, student = (
        nbformat.read(ROOT / f"notebooks/{d}/{name}.ipynb", 4) for d in ("instructor", "homework")
    )
    assert student == student_version(master), "out of date: run tools/refresh.py"


def test_a_master_works_in_an_ordinary_nbgrader_course(tmp_path):
    from nbgrader.api import Gradebook

    (tmp_path / "source/hw2").mkdir(parents=True)
    shutil.copy(ROOT / "notebooks/instructor/symmetry.ipynb", tmp_path / "source/hw2")
    Work("symmetry", "ab1234").save(tmp_path / "submitted/ab1234/hw2/symmetry.ipynb")
    for step in ("generate_assignment", "autograde"):
        command = [sys.executable, "-m", "nbgrader", step, "hw2"]
        subprocess.run(
            command, cwd=tmp_path, check=True, capture_output=True, env=os.environ | {"PYTHONUTF8": "1"}
        )
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        assert book.find_submission("hw2", "ab1234").code_score == FULL
