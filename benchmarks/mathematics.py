"""The package's mathematics beside its peers. Each timing is the CPU time of one call in a new process."""

import importlib
import io
import multiprocessing
import pkgutil
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from functools import cache
from statistics import median
from typing import Any, NamedTuple

from report import Result

from cardmath import Deck, solitaire, symmetry

REPEATS = 5
TRIALS = 5_000_000


def peer(name: str, *arguments: Any) -> Callable[[], Any]:
    function = getattr(importlib.import_module("peers"), name)
    return lambda: function(*arguments)


# Each entry makes the job to be timed. Whatever it does before returning the job is not timed.
JOBS: dict[str, Callable[[], Callable[[], Any]]] = {
    "curve": lambda: solitaire.no_move_curve,
    "icepool curve": lambda: peer("icepool_no_move", range(53), 1),
    "shoe": lambda: lambda: [solitaire.no_move_probability(20, Deck(copies=8))],
    "icepool shoe": lambda: peer("icepool_no_move", range(20, 21), 8),
    "simulate": lambda: lambda: solitaire.simulate(trials=TRIALS, seed=1).value,
    "numpy simulate": lambda: peer("numpy_simulation", TRIALS),
    "two hands": lambda: symmetry.count_classes,
    "nine hands": lambda: lambda: symmetry.count_classes((2,) * 9),
    "sympy two hands": lambda: peer("sympy_burnside"),
    "list": lambda: symmetry.classes,
    "python list": lambda: peer("python_class_sizes"),
    "million": lambda: lambda: solitaire.simulate(trials=10**6),
    "hundred million": lambda: lambda: solitaire.simulate(trials=10**8),
}


class Timing(NamedTuple):
    seconds: float
    answer: Any
    megabytes: float


def _time_here(job: str) -> Timing:
    for package in (solitaire, symmetry):  # these load NumPy on first use, and imports are not timed
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    importlib.import_module("numpy.random")
    importlib.import_module("tqdm")
    work = JOBS[job]()
    with redirect_stderr(io.StringIO()):  # progress bars
        start = time.process_time()
        answer = work()
        return Timing(time.process_time() - start, answer, _peak_megabytes())


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@cache
def timed(job: str, repeats: int = REPEATS) -> Timing:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        runs = list(pool.map(_time_here, [job] * repeats))
    return Timing(median(run.seconds for run in runs), runs[0].answer, max(run.megabytes for run in runs))


def compare(
    work: str,
    ours: str,
    theirs: str,
    must: float,
    aim: float,
    agree: Callable[[Any, Any], bool] = lambda a, b: a == b,
) -> Result:
    a, b = timed(ours), timed(theirs)
    return Result(work, a.seconds, b.seconds, must, aim, agree(a.answer, b.answer))


def counting() -> list[Result]:
    memory = [timed(job, 1).megabytes for job in ("million", "hundred million")]
    print(f"Peak memory: {memory[0]:.0f} MB for a million trials, {memory[1]:.0f} MB for a hundred million.")
    return [
        compare("whole no-move curve", "curve", "icepool curve", 50, 300),
        compare("20 cards from eight decks", "shoe", "icepool shoe", 20, 100),
        compare("simulate 8 of 52", "simulate", "numpy simulate", 10, 30, lambda a, b: abs(a - b) < 0.001),
        compare("47,008", "two hands", "sympy two hands", 100, 500),
        # No peer can count nine hands, so that answer is compared with the value in the tests.
        compare("nine hands", "nine hands", "sympy two hands", 5, 40, lambda a, _: a == 61269027424433772515),
        compare(
            "list the 47,008 classes",
            *("list", "python list", 10, 20),
            lambda a, b: Counter(row.size for row in a) == Counter(b.values()),
        ),
    ]
