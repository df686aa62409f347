"""The progress bar for long jobs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(label: str, total: int, shown: bool = True) -> Iterator[Callable[[int], object]]:
    """Give a function that moves a text bar on by some steps.

    The bar holds no timings, so a finished one reads the same in every run of a lesson.
    """
    if not shown:
        yield lambda steps: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # the monitor is a thread, and a browser's Python cannot start one

    in_notebook = "ipykernel" in sys.modules or "pyodide_kernel" in sys.modules
    stream = sys.stdout if in_notebook else sys.stderr  # a notebook paints stderr as a warning
    form = "{desc}: {percentage:3.0f}%|{bar:30}| {n:,} of {total:,}"
    with Bar(desc=label, total=total, miniters=1, file=stream, bar_format=form) as bar:
        yield bar.update
