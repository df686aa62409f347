"""Running one rebuilt submission through nbgrader, in a kernel and a folder of its own."""

import logging
import os
import subprocess
from contextlib import suppress
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbgrader.preprocessors import Execute

from cardmath.instructor._masters import Cell
from cardmath.instructor._rebuilding import Step

# Keeps two accidents inside their own cell: exit(), and (where the system allows) using all the memory.
_PRELUDE = """
import sys
exit = quit = sys.exit
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, 2 * 2**30))
"""

_SILENT = logging.Logger("cardmath.grading", logging.CRITICAL)  # every fault is reported in a note


class _OwnPython(AsyncKernelManager):
    """Starts this very Python, whatever other kernels the instructor has installed."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=_SILENT)

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "IPYTHONDIR": str(options["cwd"])}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": environment}
        await super().start_kernel(**options | quiet)


class _ErrorsOnly(Execute):  # type: ignore[misc]
    """Keeps only errors, so that printing can neither fill the memory nor cost a mark."""

    reached = -1

    def on_cell_start(self, cell: Cell, cell_index: int) -> None:
        self.reached = cell_index

    def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
        return super().output(outs, msg, None, cell_index) if msg["msg_type"] == "error" else None


class Runner:
    """Runs submissions, from any number of threads, until it is stopped."""

    def __init__(self, timeout: int) -> None:
        self.timeout, self._stopped = timeout, Event()
        self._active: set[_ErrorsOnly] = set()

    def stop(self) -> None:
        """End the kernels that are running."""
        self._stopped.set()
        for execute in list(self._active):
            with suppress(AttributeError, OSError):  # it has not started yet, or has just ended
                execute.km.provisioner.process.kill()

    def run(self, steps: list[Step]) -> list[Cell]:
        """Each step as an executed cell.

        A cell that takes the kernel down gets an error of its own, and the rest are run again without it.
        """
        fatal: dict[int, Cell] = {}
        failed_starts = 0
        while not self._stopped.is_set():
            cells = [
                nbformat.v4.new_code_cell("" if i in fatal else step.source) for i, step in enumerate(steps)
            ]
            execute = _ErrorsOnly(timeout=self.timeout, kernel_manager_class=_OwnPython, log=_SILENT)
            try:
                self._execute(execute, cells)
                return [fatal.get(i, cell) for i, cell in enumerate(cells)]
            except (DeadKernelError, CellTimeoutError, RuntimeError) as error:
                if execute.reached < 1:  # no fault of the student's: two kernels may have chosen one port
                    if (failed_starts := failed_starts + 1) == 3:
                        raise
                    continue
                name = "CellTimeoutError" if isinstance(error, CellTimeoutError) else "DeadKernelError"
                output = nbformat.v4.new_output("error", ename=name, evalue="", traceback=[])
                fatal[execute.reached - 1] = nbformat.v4.new_code_cell(outputs=[output])
        raise KeyboardInterrupt

    def _execute(self, execute: _ErrorsOnly, cells: list[Cell]) -> None:
        notebook = nbformat.v4.new_notebook()
        notebook.cells = [nbformat.v4.new_code_cell(_PRELUDE), *cells]
        execute.kernel_name, execute.shutdown_kernel, execute.store_widget_state = (
            "python3",
            "immediate",
            False,
        )
        self._active.add(execute)
        try:
            with TemporaryDirectory(prefix="cardmath-", ignore_cleanup_errors=True) as folder:
                execute.preprocess(notebook, {"metadata": {"path": folder}})
        finally:
            self._active.discard(execute)
