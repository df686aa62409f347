"""`cardmath mark`: a page in JupyterLab for the written answers, and for overruling any other mark."""

from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any

import anywidget

from teachkit.core import CardMathError, replace_file
from teachkit.marks._answer import ADJUSTMENT, Answer, refusal
from teachkit.marks._outputs import Outputs
from teachkit.marks._reports import by_question
from teachkit.marks._rows import Row
from teachkit.marks._sheet import Sheet
from teachkit.marks._store import HandMark, Store, open_store
from teachkit.masters import KERNEL
from teachkit.pages import prose
from teachkit.platforms import mark_text, number

PAUSE = 1.5  # seconds without a mark, after which the outputs are written
_HERE = Path(__file__).parent / "templates"


def marking_notebook(grades: Path) -> Path:
    """Write the notebook that shows the page. Marks typed into the grade file are taken in first."""
    import nbformat  # only here, since it takes seconds and grading does not need it

    outputs = Outputs(grades)
    if not outputs.record.exists():
        raise CardMathError(f"{outputs.record} is not there. Run `cardmath grade ... --out {grades}` first.")
    with open_store(outputs.record) as store:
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
    """A mark goes into the store at once, at a cost that does not grow with the class. The outputs follow."""

    _esm = (_HERE / "marking.js").read_text(encoding="utf-8")
    _css = (_HERE / "marking.css").read_text(encoding="utf-8")

    def __init__(self, grades: str) -> None:
        super().__init__()
        self._grades = Path(grades).resolve()
        self._timer: Timer | None = None
        self._publishing = Lock()
        self.on_msg(lambda _, request, buffers: self.send(self.answer(request)))

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Save the request's `marks`, or else describe its `question`."""
        warnings: list[str] = []
        outputs = Outputs(self._grades, warnings.append)
        try:
            if not outputs.record.exists():
                raise CardMathError(f"{outputs.record} is gone. If it has moved, run `cardmath mark` there.")
            with open_store(outputs.record) as store:
                if "marks" in request:
                    reply = self._save(store, request["marks"])
                else:
                    reply = self._open(store, outputs, request.get("question"))
        except Exception as error:  # the browser must hear of it, or the marks would seem saved
            return {"request": request, "error": f"Not saved: {error}" if "marks" in request else str(error)}
        return reply | {"request": request, "warnings": warnings, "menu": self._menu()}

    def _open(self, store: Store, outputs: Outputs, label: str | None) -> dict[str, Any]:
        before = store.last_given()
        outputs.save(store)
        with store.change():
            self._sheet = Sheet(store)
            self._seen = store.last_given()
        if self._seen != before:
            self._publish_soon()
        listed = sorted(by_question(self._sheet).items(), key=lambda item: not item[1][0][1].question.written)
        self._by_label = {" ".join(key): answers for key, answers in listed}
        if not listed:
            raise CardMathError("There is nothing to mark.")
        self._by_key = {_key(answer): answer for _, answers in listed for _, answer in answers}
        self._left = {
            name: {a for _, a in answers if a.score is None} for name, answers in self._by_label.items()
        }
        self._unseen: set[Answer] = set()  # those that someone else has marked since this page showed them
        label = label if label in self._by_label else next(iter(self._by_label))
        question = self._by_label[label][0][1].question
        return {
            "question": label,
            "points": mark_text(question.points),
            "lowest": mark_text(self._by_label[label][0][1].lowest),
            "wording": prose(f"{question.stem}\n\n{question.wording}"),
            "model": prose(question.model_answer),
            "answers": [_described(row, answer) for row, answer in self._by_label[label]],
        }

    def _save(self, store: Store, typed: list[dict[str, str]]) -> dict[str, Any]:
        refused = {}
        with store.change():
            self._unseen |= self._catch_up(store)
            for each in typed:
                try:
                    self._give(store, each)
                except CardMathError as fault:
                    refused[each["key"]] = f"Not saved: {fault}"
            mine = store.given(after=self._seen)
            seen = store.last_given()
        self._add(mine)
        self._seen = seen
        self._publish_soon()
        answers = {each["key"]: self._by_key[each["key"]] for each in typed if each["key"] not in refused}
        return {
            "refused": refused,
            "saved": {key: [mark_text(a.score), a.flag] for key, a in answers.items()},
        }

    def _catch_up(self, store: Store) -> set[Answer]:
        answers = self._add(store.given(after=self._seen))
        self._seen = store.last_given()
        return answers

    def _add(self, marks: list[HandMark]) -> set[Answer]:
        answers = {answer for mark in marks if mark.answer for answer in self._sheet.add(mark)}
        for answer in answers:
            left = self._left.get(f"{answer.assignment} {answer.question.name}", set())
            left.discard(answer)
            if answer.score is None and _key(answer) in self._by_key:
                left.add(answer)
        return answers

    def _give(self, store: Store, typed: dict[str, str]) -> None:
        answer = self._by_key.get(typed["key"])
        if not answer:
            raise CardMathError("this file has changed. Choose the question again.")
        score = number(typed["score"])
        points = answer.question.points
        if typed["score"].strip() and (score is None or not answer.lowest <= score <= points):
            raise CardMathError(f"give a mark from {mark_text(answer.lowest)} to {mark_text(points)}.")
        if score is not None and (fault := refusal(answer.key, score, points, typed["comment"].strip())):
            raise CardMathError(f"{fault}.")
        if answer in self._unseen:
            self._unseen.remove(answer)
            if answer.flag:
                raise CardMathError(f"{answer.flag}. Enter again to give your mark.")
            if answer.by_hand not in (None, score):
                raise CardMathError(
                    f"it was given {mark_text(answer.by_hand)} elsewhere. Enter again to replace that."
                )
        store.give(answer.mark(score, typed["comment"].strip()))

    def _menu(self) -> list[list[str]]:
        menu = []
        for label, answers in self._by_label.items():
            question = answers[0][1].question
            kind = "written" if question.written else "automatic"
            left = f"{len(self._left[label])} to mark" if self._left[label] else "done"
            state = "" if question.name == ADJUSTMENT else f" ({kind}; {left})"
            menu.append([label, f"{label}. {question.title}{state}"])
        return menu

    def _publish_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = Timer(PAUSE, self.publish)
        self._timer.start()

    def publish(self) -> None:
        """Write the outputs now, and tell the browser."""
        if self._timer:
            self._timer.cancel()
        warnings: list[str] = []
        outputs = Outputs(self._grades, warnings.append)
        try:
            with self._publishing, open_store(outputs.record) as store:
                outputs.publish(store)
        except Exception as error:
            warnings.append(f"The marks are saved, but the files could not be written: {error}")
        self.send({"published": True, "warnings": warnings})


def _key(answer: Answer) -> str:
    return f"{answer.key} {answer.stored.digest} {answer.stored.file}"


def _described(row: Row, answer: Answer) -> dict[str, Any]:
    found = answer.found
    written = answer.question.written
    notes = [found.value, found.comment, found.doubt] if found else [f"Not run: open {row.stored.file}"]
    if answer.key == ADJUSTMENT:
        notes = row.notes
    return {
        "key": _key(answer),
        "who": row.who,
        "html": prose(found.answer) if found and written else "",
        "code": found.answer if found and not written else "",
        "pictures": found.pictures if found else [],
        "notes": " · ".join(filter(None, [*notes, *row.stored.report.notes])),
        "score": mark_text(answer.score),
        "comment": answer.comment,
        "blank": answer.blank,
        "flag": answer.flag,
    }
