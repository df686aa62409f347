"""The files of one grading job, all named after the grade file, and keeping them up to date."""

import io
import re
import shutil
import zipfile
from collections.abc import Callable
from hashlib import sha256
from itertools import count
from pathlib import Path

from teachkit.core import CardMathError, replace_file
from teachkit.marks._grade_file import grade_file, place_waiting_marks, take_marks
from teachkit.marks._reports import by_question, page, summary_page
from teachkit.marks._rows import Row
from teachkit.marks._sheet import Sheet
from teachkit.marks._store import Store
from teachkit.platforms import sender_of

_ENDINGS = (
    ".csv",
    "-written.html",
    "-feedback",
    "-feedback.zip",
    "-gradebook.csv",
    "-summary.html",
    "-lessons",
    "-marking.ipynb",
    "-marks.db",
    "-marks.db-journal",
)
_PAGE_NAME = re.compile(r".*-[0-9a-f]{8}\.html")


class Outputs:
    def __init__(self, grades: Path, warn: Callable[[str], None] = print) -> None:
        if grades.suffix.lower() != ".csv" or grades.is_dir():
            raise CardMathError(f"The grade file must be a .csv file, not {grades}.")
        self.grades, self._warn = grades, warn
        self.record = self.path("-marks.db")
        self._warned: set[str] = set()

    def path(self, ending: str, old: str = "") -> Path:
        return self.grades.with_name(
            self.grades.stem + old + (self.grades.suffix if ending == ".csv" else ending)
        )

    def holds(self, path: Path) -> bool:
        """Is this file the output of this run or an earlier one?"""
        home, path = self.grades.parent.resolve(), path.parent.resolve() / path.name
        endings = "|".join(map(re.escape, _ENDINGS))
        ours = rf"(~\$|\.~lock\.)?{re.escape(self.grades.stem)}(-old\d+)?({endings})#?"
        return path.is_relative_to(home) and bool(re.fullmatch(ours, path.relative_to(home).parts[0], re.I))

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)

    def take_in(self, store: Store) -> None:
        """Take in the marks typed into the grade file. If anything else was typed, keep a copy of it."""
        data = self.grades.read_bytes() if self.grades.exists() else None
        if data is None or store.setting("read") == sha256(data).hexdigest():
            return
        if others := take_marks(data, self.grades.name, store):
            endings = _ENDINGS[:1] if store.setting("read") else _ENDINGS[:3]
            old = next(
                f"-old{n}" for n in count(1) if not any(self.path(e, f"-old{n}").exists() for e in _ENDINGS)
            )
            for path, copy in ((self.path(e), self.path(e, old)) for e in endings if self.path(e).exists()):
                (shutil.copytree if path.is_dir() else shutil.copy2)(path, copy)
            self.warn(
                f"Kept a copy of {self.grades.name} as {self.path('.csv', old).name}: "
                f"{'; '.join(others[:3])}. Only the questions' columns are read back."
            )
        store.set("read", sha256(data).hexdigest())

    def save(self, store: Store) -> Sheet:
        """Bring the grade file up to date, unless that would lose something typed into it."""
        try:
            with store.change():
                self.take_in(store)
                place_waiting_marks(store)
            with store.change():
                sheet = Sheet(store)
                data, printed = grade_file(sheet)
                replace_file(self.grades, data)
                for token, record in printed.items():
                    store.print(token, record)
                store.set("read", sha256(data).hexdigest())
            return sheet
        except PermissionError:
            self._locked(self.grades)
        except CardMathError as fault:
            self.warn(
                f"{fault} {self.grades.name} stays as it is until that is mended; other marks are safe."
            )
        return Sheet(store)

    def publish(self, store: Store) -> Sheet:
        """Bring every output up to date."""
        sheet, folder, names = self.save(store), self.path("-feedback"), set()
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for row in sheet.rows:
                content = page("feedback.html", row=row)
                names.add(name := _page_name(row))
                self._write(folder / name, content)
                if row.counts and (
                    not sheet.gradebook or (row.person and row.assignment == sheet.assignment)
                ):
                    prefix = sender_of(row.stored.file).prefix
                    if not prefix and row.person:
                        name = re.sub(r"[^\w.@-]", "-", row.person.number) + "-feedback.html"
                    sent = prefix + "feedback.html" if prefix else name
                    archive.writestr(
                        zipfile.ZipInfo(prefix + name if sent in archive.namelist() else sent),
                        content,
                        zipfile.ZIP_DEFLATED,
                    )
        for stale in folder.glob("*.html"):
            if _PAGE_NAME.fullmatch(stale.name) and stale.name not in names:
                stale.unlink()
        self._write(self.path("-feedback.zip"), packed.getvalue())
        self._write(self.path("-written.html"), page("written.html", answers=by_question(sheet)))
        self._write(self.path("-summary.html"), summary_page(sheet, self.path("-lessons")))
        if sheet.gradebook:
            rows = [row for row in sheet.rows if row.assignment == sheet.assignment]
            totals = {row.person: row.total for row in rows if row.person and row.total is not None}
            self._write(self.path("-gradebook.csv"), sheet.gradebook.filled(totals))
        return sheet

    def _write(self, path: Path, content: bytes) -> None:
        try:
            if not path.exists() or path.read_bytes() != content:
                replace_file(path, content)
        except PermissionError:
            self._locked(path)

    def _locked(self, path: Path) -> None:
        self.warn(
            f"{path.name} is locked, so it is out of date. Every mark is safe in {self.record.name}. "
            "Close the file, and run the command again."
        )


def _page_name(row: Row) -> str:
    """A name that is safe on any system, and different for every file."""
    words = re.sub(
        r"[^A-Za-z0-9]+", "-", f"{row.stored.report.assignment} {row.student_id or row.stored.file}"
    )
    return (
        f"{words.strip('-')[:60]}-{sha256((row.stored.file + row.student_id).encode()).hexdigest()[:8]}.html"
    )
