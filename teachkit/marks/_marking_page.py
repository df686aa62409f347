"""`cardmath mark`: a page in JupyterLab for the written answers, and for overruling any other mark."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import anywidget
import nbformat

from teachkit.core import CardMathError, replace_file
from teachkit.marks._outputs import Outputs
from teachkit.marks._reports import by_question
from teachkit.marks._rows import Answer, Row
from teachkit.marks._sheet import Sheet
from teachkit.marks._store import Store
from teachkit.masters import KERNEL
from teachkit.pages import prose
from teachkit.platforms import mark_text, number

_HERE = Path(__file__).parent / "templates"


def marking_notebook(grades: Path) -> Path:
    """Write the notebook that shows the page. Marks typed into the grade file are taken in first."""
    outputs = Outputs(grades)
    if not outputs.record.exists():
        raise CardMathError(f"{outputs.record} is not there. Run `cardmath grade ... --out {grades}` first.")
    with closing(Store(outputs.record)) as store:
        with suppress(PermissionError), store.change():
            outputs.take_in(store)
        outputs.publish(store)
    code = (
        "# Press Shift+Enter to start marking.\nfrom cardmath.instructor._marking_page import MarkingPage\n\n"
    )
    cell = nbformat.v4.new_code_cell(f"{code}MarkingPage({grades.name!r})", id="marking")
    path = outputs.path("-marking.ipynb")
    replace_file(path, nbformat.writes(nbformat.v4.new_notebook(cells=[cell], metadata=KERNEL)).encode())
    return path


class MarkingPage(anywidget.AnyWidget):
    """It keeps nothing itself: each request from the browser is answered from the store."""

    _esm = (_HERE / "marking.js").read_text(encoding="utf-8")
    _css = (_HERE / "marking.css").read_text(encoding="utf-8")

    def __init__(self, grades: str) -> None:
        super().__init__()
        self._grades = Path(grades).resolve()
        self.on_msg(lambda _, request, buffers: self.send(self.answer(request)))

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Save the request's `marks`, if it has any, and describe its `question`."""
        warnings: list[str] = []
        outputs, refused = Outputs(self._grades, warnings.append), {}
        try:
            with closing(Store(outputs.record)) as store:
                answers = _by_label(outputs.save(store))
                label = request.get("question") or next(iter(answers), "")
                with store.change():
                    for mark in request.get("marks", []):
                        try:
                            _give(store, answers.get(label, []), mark)
                        except CardMathError as fault:
                            refused[mark["key"]] = str(fault)
                answers = _by_label(outputs.publish(store))
        except Exception as error:  # the browser must hear of it, or the marks would seem saved
            return {"request": request, "error": f"Not saved: {error}"}
        return _described(answers, label) | {"request": request, "refused": refused, "warnings": warnings}


Answers = list[tuple[Row, Answer]]


def _by_label(sheet: Sheet) -> dict[str, Answers]:
    """Written questions come first."""
    answers = sorted(by_question(sheet).items(), key=lambda item: not item[1][0][1].question.written)
    return {" ".join(key): each for key, each in answers}


def _key(row: Row, answer: Answer) -> str:
    return f"{answer.fingerprint} {row.stored.source}/{row.stored.file}"


def _give(store: Store, answers: Answers, mark: dict[str, str]) -> None:
    for row, answer in answers:
        if _key(row, answer) == mark["key"]:
            score, points = number(mark["score"]), answer.question.points
            if mark["score"].strip() and (score is None or not 0 <= score <= points):
                raise CardMathError(f"Not saved: give a mark from 0 to {mark_text(points)}.")
            if answer.found and score == answer.found.score:
                score = None  # no overruling, so a mended master may still change it
            return store.give(row.given(answer, score, mark["comment"].strip()))
    raise CardMathError("Not saved: this file has changed. Choose the question again.")


def _described(answers: dict[str, Answers], label: str) -> dict[str, Any]:
    menu = []
    for name, each in answers.items():
        question, left = each[0][1].question, sum(answer.score is None for _, answer in each)
        kind = "written" if question.written else "automatic"
        menu.append([name, f"{name}. {question.title} ({kind}; {f'{left} to mark' if left else 'done'})"])
    if label not in answers:
        return {"error": "There is nothing to mark."}
    question = answers[label][0][1].question
    return {
        "menu": menu,
        "question": label,
        "points": mark_text(question.points),
        "wording": prose(question.wording),
        "model": prose(question.model if question.written else f"````\n{question.model}\n````"),
        "answers": [_answer(row, answer) for row, answer in answers[label]],
    }


def _answer(row: Row, answer: Answer) -> dict[str, Any]:
    found, written = answer.found, answer.question.written
    notes = [found.value, found.comment] if found else [f"Not run: open {row.stored.file}"]
    return {
        "key": _key(row, answer),
        "who": row.who,
        "html": prose(found.answer) if found and written else "",
        "code": found.answer if found and not written else "",
        "notes": " · ".join(filter(None, [*notes, answer.flag, *row.stored.report.notes])),
        "score": mark_text(answer.score),
        "comment": answer.comment,
        "blank": answer.blank,
        "flag": bool(answer.flag),
    }
