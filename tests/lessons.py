"""The lesson files, and their code run in this process."""

import re
from functools import partial
from pathlib import Path

import nbformat

from cardmath._stock import STOCK
from teachkit.practice import bank_of

ROOT = Path(__file__).resolve().parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
BANK = bank_of(STOCK.course, STOCK)
TOPICS = BANK.topics
EXERCISES = {name: partial(BANK.exercise, name) for name in BANK.exercises}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, as_version=4).cells if kind in (None, cell.cell_type)]


def exercises(path):
    """For each exercise: its name, the line that checks it, and the code of its worked solution."""
    listed = cells(path)
    for place, cell in enumerate(listed[:-1]):
        if listed[place + 1].source.startswith("<details><summary>Hint"):
            line, folded = (
                cell.source.splitlines()[-1],
                "".join(c.source for c in listed[place + 1 : place + 3]),
            )
            solution = re.search(r"<summary>Solution.*?```python\n(.*?)```", folded, re.S)[1]
            yield re.match(r'check\("(.*?)"', line)[1], line, solution


def assert_the_solutions_pass(path, namespace):
    """`namespace` is what running the lesson has left."""
    assert len(list(exercises(path))) >= 3
    for name, line, solution in exercises(path):
        mine = dict(namespace)
        assert eval(line, mine).status == "unanswered", name
        exec(solution, mine)
        assert eval(line, mine).status == "right", name
