"""The package's mathematics beside its peers. Each timing is the CPU time of one call in a new process."""

import importlib
import io
import multiprocessing
import pkgutil
import random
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

from cardmath import Deck, showdown, solitaire, symmetry

REPEATS = 5
TRIALS = 5_000_000
MATCHUP = ("Ah Kh", "Qs Qc")


def peer(name: str, *arguments: Any) -> Callable[[], Any]:
    function = getattr(importlib.import_module("peers"), name)
    return lambda: function(*arguments)


def tally(result: Any) -> tuple[int, int, int]:
    return result.wins, result.ties, result.losses


def seeded_matchups() -> list[tuple[str, str]]:
    """Random matchups: wheels, straight flushes, four of one suit, four of one rank, and any cards."""
    pools = [
        Deck("A2345"),
        Deck("A2345", "S"),
        Deck("6789T", "SH"),
        Deck(suits="H"),
        Deck("8"),
        *[Deck()] * 3,
    ]
    dealer = random.Random(2021)
    deals = [dealer.sample([card.code for card in pool], 4) for pool in pools]
    return [(" ".join(cards[:2]), " ".join(cards[2:])) for cards in deals]


def later_matchups() -> Callable[[], Any]:
    showdown.matchup(*MATCHUP)
    matchups = seeded_matchups()
    return lambda: [tally(showdown.matchup(*hands)) for hands in matchups]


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
    "table": lambda: showdown.table,
    "first matchup": lambda: lambda: tally(showdown.matchup(*MATCHUP)),
    "later matchups": later_matchups,
    "phevaluator": lambda: peer("phevaluator_matchup", *MATCHUP),
    "million": lambda: lambda: solitaire.simulate(trials=10**6),
    "hundred million": lambda: lambda: solitaire.simulate(trials=10**8),
}


class Timing(NamedTuple):
    seconds: float
    answer: Any
    megabytes: float


def _time_here(job: str) -> Timing:
    for package in (
        showdown,
        solitaire,
        symmetry,
    ):  # these load NumPy on first use, and imports are not timed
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


def showdowns() -> list[Result]:
    matchups = seeded_matchups()
    table, later, one = timed("table", 3), timed("later matchups"), timed("phevaluator")
    expected = [peer("phevaluator_matchup", *hands)() for hands in matchups]
    print("Checked against phevaluator:", ", ".join(" v ".join(hands) for hands in matchups))
    print(f"Peak memory for the table: {table.megabytes:.0f} MB.")
    if table.megabytes > 1000:
        raise SystemExit("The table must take under 1 GB.")
    rows = {(row.first, row.second): sorted([row.wins, row.losses]) for row in table.answer}
    agree = [rows[symmetry.canonical(hands).hands] for hands in matchups] == [
        sorted(e[::2]) for e in expected
    ]
    each = later.seconds / len(matchups)
    return [
        Result("all 47,008 showdowns", table.seconds, one.seconds, 0.4, 1, agree),
        compare("first matchup", "first matchup", "phevaluator", 4, 20),
        Result("each later matchup", each, one.seconds, 300, 2000, later.answer == expected),
    ]
