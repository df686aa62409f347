"""Running the files of a class that are new, or whose master has changed."""

import json
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.machinery import PathFinder
from importlib.metadata import version

from teachkit.core import progress
from teachkit.marks._store import Store, StoredFile
from teachkit.masters import Master, Solver
from teachkit.process import Sandbox
from teachkit.running import Runner, RunReport, mark_file, read_submission


class Runs:
    def __init__(
        self, store: Store, masters: list[Master], solver: Solver, timeout: int, counting: Collection[str]
    ) -> None:
        self._store = store
        self._masters = masters
        self._solver = solver
        self._counting = counting
        self._timeout = timeout
        self._digests = {master: master.digest for master in masters}
        self._version = version("cardmath")
        self._done = {
            digest: (stamp, report)
            for digest, (stamp, report) in store.runs().items()
            if stamp == self._stamp(report)
        }

    def _stamp(self, report: RunReport) -> str:
        """Changes with whatever could change this result."""
        theirs = [
            digest for master, digest in self._digests.items() if report.assignment in (master.name, "")
        ]
        missed = re.findall(r"No module named '(\w+)", " ".join(report.notes))
        installed = [name for name in missed if PathFinder.find_spec(name)]
        return json.dumps([self._version, theirs, self._timeout if report.timed_out else None, *installed])

    def latest(self, stored: StoredFile) -> StoredFile:
        stamp, report = self._done.get(stored.digest, (stored.stamp, stored.report))
        return stored._replace(stamp=stamp, report=report)

    def due(self, files: list[StoredFile]) -> list[StoredFile]:
        """Another homework's files stay as they were marked."""
        names = {"", *(master.name for master in self._masters)}
        ours = [
            self.latest(stored) for stored in files if stored.digest and stored.report.assignment in names
        ]
        return [stored for stored in ours if stored.stamp != self._stamp(stored.report)]

    def try_the_master(self, stored: StoredFile) -> None:
        """Raises MasterFault now, before anything is stored, if this file's master cannot run at all."""
        try:
            master = read_submission(self._store.notebook(stored.digest), self._masters).master
        except Exception:  # the file's own fault, which its run will note
            return
        self._solver.solve(master, "")

    def run(self, due: list[StoredFile], sandbox: Sandbox, jobs: int) -> None:
        """Raises MasterFault if a master's solution fails for anyone."""
        if sandbox.why_not:
            print(f"The students' code is not isolated: {sandbox.why_not}. It runs with your rights.")
        digests = list(dict.fromkeys(stored.digest for stored in due))
        runner = Runner(sandbox, self._timeout)
        pool = ThreadPoolExecutor(jobs)
        slow = []

        def mark(digest: str) -> tuple[str, RunReport]:
            return digest, mark_file(
                *self._store.content(digest), self._masters, runner, self._solver, self._counting
            )

        try:
            with progress("Grading", len(digests)) as advance:
                for done in as_completed([pool.submit(mark, digest) for digest in digests]):
                    digest, report = done.result()
                    if report.timed_out:
                        slow.append(digest)
                    else:
                        self._keep(digest, report)
                    advance(1)
            for digest in slow:
                self._keep(*mark(digest))  # alone, in case the machine was busy
        finally:
            runner.stop()
            pool.shutdown(cancel_futures=True)

    def _keep(self, digest: str, report: RunReport) -> None:
        stamp = "" if report.try_again else self._stamp(report)
        self._done[digest] = stamp, report
        with self._store.change():
            self._store.keep_run(digest, stamp, report)
