"""What lasts between runs: the files, what running them found, and every mark that the instructor gave.

It is one SQLite file, so a mark is safe the moment that it is given, and a killed run loses nothing.
"""

import json
import sqlite3
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from teachkit.core import CardMathError
from teachkit.homework import plain_id
from teachkit.platforms import sender_of
from teachkit.running import Finding, RunReport

FORMAT = 2  # format 1 was the grade file alone

_SCHEMA = f"""
create table files (source, file, modified, digest, stamp, marked, primary key (source, file));
create table contents (digest primary key, notebook, modules);
create table given (source, file, student_id, assignment, question, answer, points, score, comment, doubt);
create table settings (name primary key, value);
create table printed (token primary key, row);
pragma user_version = {FORMAT};
"""


class StoredFile(NamedTuple):
    source: str  # the folder, zip or notebook that was graded
    file: str
    modified: str
    digest: str  # of the notebook and its modules
    stamp: str  # of the masters that it was marked against; "" if it has still to be run
    report: RunReport


class HandMark(NamedTuple):
    """A mark or a comment of the instructor's. Later ones count; earlier ones are never deleted."""

    source: str
    file: str
    student_id: str
    assignment: str
    question: str
    answer: str | None  # a fingerprint of what was marked; None until the file has been run
    points: float | None
    score: float | None
    comment: str = ""
    doubt: str = ""


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._db = sqlite3.connect(path, timeout=60)
            found = self._db.execute("pragma user_version").fetchone()[0]
            if not found:
                self._db.executescript(f"begin; {_SCHEMA} commit;")
        except sqlite3.DatabaseError as error:
            raise CardMathError(
                f"{path} cannot be opened ({error}). Move it away to start from the marks in the CSV file."
            ) from None
        if found > FORMAT:
            raise CardMathError(f"{path} is format {found}, from a later cardmath. Upgrade to read it.")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def change(self) -> Iterator[None]:
        """Everything that is written inside is kept, or none of it. Other processes wait their turn."""
        self._db.execute("begin immediate")
        with self._db:
            yield

    def setting(self, name: str) -> Any:
        found = self._db.execute("select value from settings where name = ?", [name]).fetchone()
        return json.loads(found[0]) if found else None

    def set(self, name: str, value: Any) -> None:
        self._db.execute("replace into settings values (?, ?)", [name, json.dumps(value)])

    def files(self) -> list[StoredFile]:
        """The files of the latest source come last."""
        rows = self._db.execute("select * from files order by rowid")
        return [StoredFile._make([*row[:5], _marked(json.loads(row[5]))]) for row in rows]

    def put(self, stored: StoredFile) -> None:
        row = [*stored[:5], json.dumps(asdict(stored.report))]
        again = "update files set stamp = ?5, marked = ?6 where source = ?1 and file = ?2"
        if not self._db.execute(again, row).rowcount:
            self._db.execute("insert into files values (?, ?, ?, ?, ?, ?)", row)

    def forget(self, source: str) -> None:
        self._db.execute("delete from files where source = ?", [source])

    def arrivals(self) -> Counter[str]:
        """The number of the run that first met each digest."""
        return Counter(self.setting("arrivals") or {})

    def record_arrivals(self) -> None:
        earlier = self.arrivals()
        run = max(earlier.values(), default=0) + 1
        self.set("arrivals", {stored.digest: run for stored in self.files() if stored.digest} | earlier)

    def forget_repeats(self) -> list[tuple[StoredFile, StoredFile]]:
        """Of a student's files with one name, from several zips or folders, keep the one that came last.

        Returns each that was dropped for a different one, with that one.
        """
        arrivals, kept, replaced = self.arrivals(), dict[tuple[str, str], StoredFile](), []
        for stored in reversed(sorted(self.files(), key=lambda stored: arrivals[stored.digest])):
            whose = sender_of(stored.file).number or plain_id(stored.report.student_id) or stored.digest
            if (newer := kept.setdefault((stored.file, whose), stored)) is not stored:
                self._db.execute("delete from files where source = ? and file = ?", stored[:2])
                if newer.digest != stored.digest:
                    replaced.append((stored, newer))
        return replaced

    def keep(self, digest: str, notebook: bytes, modules: Mapping[str, bytes]) -> None:
        if not self._db.execute("select 1 from contents where digest = ?", [digest]).fetchone():
            coded = json.dumps({name: b64encode(content).decode() for name, content in modules.items()})
            self._db.execute(
                "insert into contents values (?, ?, ?)", [digest, zlib.compress(notebook, 1), coded]
            )

    def content(self, digest: str) -> tuple[bytes, dict[str, bytes]]:
        """Any thread may call this."""
        with closing(sqlite3.connect(self._path, timeout=60)) as db:
            notebook, coded = db.execute(
                "select notebook, modules from contents where digest = ?", [digest]
            ).fetchone()
        return zlib.decompress(notebook), {name: b64decode(text) for name, text in json.loads(coded).items()}

    def given(self) -> list[HandMark]:
        return [HandMark(*row) for row in self._db.execute("select * from given order by rowid")]

    def give(self, given: HandMark) -> None:
        self._db.execute("insert into given values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", given)

    def settle(self, waiting: HandMark) -> None:
        """Remove a mark that was waiting for its file, once it has been given again or found to be ours."""
        match = "answer is null and file = ? and student_id = ? and assignment = ? and question = ?"
        self._db.execute(f"delete from given where {match}", waiting[1:5])

    def printed(self, token: str) -> Any:
        """What the grade file's row with this token held when it was written, or last read."""
        found = self._db.execute("select row from printed where token = ?", [token]).fetchone()
        return json.loads(found[0]) if found else None

    def print(self, token: str, row: Any) -> None:
        self._db.execute("replace into printed values (?, ?)", [token, json.dumps(row)])


def _marked(data: dict[str, Any]) -> RunReport:
    data["marks"] = [Finding(**mark) for mark in data["marks"]]
    return RunReport(**data)
