"""`cardmath grade`: take in what is new, run what has not been run, and write the outputs."""

import json
import time
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from teachkit.core import CardMathError, progress
from teachkit.course import Stock, lesson_number
from teachkit.marks._outputs import Outputs
from teachkit.marks._sheet import Sheet
from teachkit.marks._store import Store, StoredFile
from teachkit.masters import TIMEOUT, Master, Solver, read_masters
from teachkit.platforms import Uploads, mark_text, read_gradebook
from teachkit.process import Sandbox
from teachkit.running import Runner, RunReport, mark_file

_SAVE_EVERY = 2  # seconds between writing the grade file; each result is in the store at once


def grade(
    stock: Stock,
    source: Path,
    out: Path,
    folder: Path | None,
    export: Path | None,
    column: str | None,
    timeout: int,
    jobs: int,
) -> None:
    outputs = Outputs(out)
    mine = [path.resolve() for path in (folder, export) if path and path.resolve() != source.resolve()]
    inside = [path for path in mine if path.is_relative_to(source.resolve())]
    uploads = Uploads(
        source, lambda path: outputs.holds(path) or any(map(path.resolve().is_relative_to, inside))
    )
    is_new = not outputs.record.exists()
    out.parent.mkdir(parents=True, exist_ok=True)
    with closing(Store(outputs.record)) as store:
        try:
            with store.change():
                masters = _remember_masters(store, folder, stock)
                _remember_gradebook(store, export, column)
                _remember_lessons(store, stock)
                outputs.take_in(store)
                unreadable = _file(store, str(source.resolve()), uploads)
        except BaseException:
            if is_new:
                store.close()
                outputs.record.unlink()
            raise
        private = [source, out.parent, stock.masters, masters[0].path.parent]
        ran = _run(store, outputs, masters, partial(Sandbox, stock.packages, private), timeout, jobs)
        with store.change():
            _forget_repeats(store)
            if store.setting("gradebook"):
                store.set("assignment", Sheet(store).assignment)
        _tell(outputs, outputs.publish(store), ran)
    if unreadable:
        raise CardMathError(f"could not read {', '.join(unreadable)}. Everything else was graded.")


def _remember_masters(store: Store, folder: Path | None, stock: Stock) -> list[Master]:
    if not folder and (earlier := store.setting("masters")):
        print(f"Using the masters in {earlier}, as before.")
        folder = Path(earlier)
    masters = read_masters(folder or stock.masters)
    questions = {json.dumps([master.name, master.term]): master.questions for master in masters}
    store.set("masters", folder and str(folder.resolve()))
    store.set("questions", (store.setting("questions") or {}) | questions)
    return masters


def _remember_lessons(store: Store, stock: Stock) -> None:
    """For the summary's links: where each numbered lesson of the course that we are in lies."""
    course = stock.course_around(Path.cwd())
    store.set(
        "lessons", {lesson_number(name): str(course.folder / f"{name}.ipynb") for name in course.lessons}
    )


def _remember_gradebook(store: Store, export: Path | None, column: str | None) -> None:
    earlier = store.setting("gradebook") or {}
    if export:
        data = export.read_bytes()
        chosen = read_gradebook(data, export.name, column, earlier.get("column")).column
        store.set("gradebook", {"data": b64encode(data).decode(), "name": export.name, "column": chosen})
        if chosen != earlier.get("column"):
            store.set("assignment", None)
    elif column:
        raise CardMathError("--column names a column of the --gradebook, so give that too.")
    elif earlier:
        print(f"Using the gradebook {earlier['name']}, as before.")


def _file(store: Store, source: str, uploads: Uploads) -> list[str]:
    """Put this source's files in the store, with what is known of them. Returns the unreadable ones."""
    known, unreadable = {stored.digest: stored for stored in store.files() if stored.stamp}, []
    store.forget(source)
    for upload in uploads:
        stored = StoredFile(source, upload.file, upload.modified, "", "", RunReport())
        try:
            modules = uploads.modules_for(upload, notebook := upload.read())
        except OSError as error:
            unreadable.append(upload.file)
            stored.report.notes.append(f"not marked: it could not be read ({error.strerror})")
        except CardMathError as fault:
            stored.report.notes.append(str(fault))
        else:
            digest = sha256(notebook + repr(sorted(modules.items())).encode()).hexdigest()
            store.keep(digest, notebook, modules)
            stored = stored._replace(
                digest=digest, report=RunReport(notes=["not marked: the run stopped first"])
            )
            if digest in known:
                stored = stored._replace(stamp=known[digest].stamp, report=known[digest].report)
        store.put(stored)
    store.record_arrivals()
    _forget_repeats(store)
    return unreadable


def _forget_repeats(store: Store) -> None:
    for older, newer in store.forget_repeats():
        print(f"{newer.file}: using the one in {newer.source}, which came after that in {older.source}.")


def _run(
    store: Store,
    outputs: Outputs,
    masters: list[Master],
    isolate: Callable[[], Sandbox],
    timeout: int,
    jobs: int,
) -> int:
    def stamp(marked: RunReport) -> str:
        """Changes with whatever could change this result."""
        theirs = [master.digest for master in masters if marked.assignment in (master.name, "")]
        return json.dumps([version("cardmath"), theirs, timeout if marked.timed_out else None])

    def mark(stored: StoredFile) -> StoredFile:
        marked = mark_file(*store.content(stored.digest), masters, runner, solver)
        return stored._replace(report=marked, stamp="" if marked.try_again else stamp(marked))

    def keep(stored: StoredFile) -> None:
        with store.change():
            store.put(stored)

    names = {"", *(master.name for master in masters)}  # another homework's files stay as they were marked
    due = [
        f for f in store.files() if f.digest and f.report.assignment in names and f.stamp != stamp(f.report)
    ]
    if not due:
        return 0
    sandbox = isolate()
    if sandbox.why_not:
        print(f"The students' code is not isolated: {sandbox.why_not}. It runs with your rights.")
    runner, pool, slow, saved = Runner(sandbox, timeout), ThreadPoolExecutor(jobs), [], 0.0
    with Solver(max(timeout, TIMEOUT)) as solver:
        try:
            with progress("Grading", len(due)) as advance:
                for done in as_completed([pool.submit(mark, stored) for stored in due]):
                    if (stored := done.result()).report.timed_out:
                        slow.append(stored := stored._replace(stamp=""))
                    keep(stored)
                    advance(1)
                    if time.monotonic() > saved + _SAVE_EVERY:
                        outputs.save(store)
                        saved = time.monotonic()
            for stored in slow:
                keep(mark(stored))  # alone, in case the machine was busy
        except BaseException:
            runner.stop()
            outputs.publish(store)
            raise
        finally:
            pool.shutdown(cancel_futures=True)
    return len(due)


def _tell(outputs: Outputs, sheet: Sheet, ran: int) -> None:
    rows = [row for row in sheet.rows if row.counts]
    noted = sum(bool(row.notes or row.stored.report.notes) for row in sheet.rows)
    print(f"{outputs.grades}: files: {len(sheet.rows)}; run now: {ran}; with a note to read: {noted}.")
    for title, names in sheet.lists().items():
        print(f"{title}: {'; '.join(names)}")
    if book := sheet.gradebook:
        rows = [row for row in rows if row.person and row.assignment == sheet.assignment]
        filled = sum(row.total is not None and not (row.person and row.person.excused) for row in rows)
        print(f"{outputs.path('-gradebook.csv')}: totals in the column {book.column!r}: {filled}.")
        if rows and book.points not in (None, rows[0].max_total):
            print(
                f"That column is out of {mark_text(book.points)}, but the homework is out of "
                f"{mark_text(rows[0].max_total)}. Marks are not scaled: change it on the platform."
            )
    print(f"Also written: {outputs.path('-feedback.zip').name} and {outputs.path('-summary.html').name}.")
    if left := sum(answer.score is None and bool(answer.found) for row in rows for answer in row.answers):
        print(f"Written answers to mark: {left}. Next: cardmath mark {outputs.grades}")
