"""Answers that two students share beyond chance. This only ever makes a note."""

import re
from collections import Counter, defaultdict
from itertools import combinations

from teachkit.marks._rows import Row

RUN = 5  # words or signs in a row, which are compared as one
LEAST_IN_PROSE = 10  # shared runs, in one written answer
LEAST_IN_CODE = 30  # shared runs, in all the code
SHARE = 0.6  # of the shorter one's runs

Runs = set[tuple[str, ...]]


def alike(rows: list[Row]) -> dict[str, list[str]]:
    """Notes, by file. A run that the master has, or that many in the class have, is no evidence."""
    notes = defaultdict(list)
    texts: dict[tuple[str, str], dict[Row, Runs]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        for answer in row.answers:
            question = answer.question
            given = _runs(question.model) | _runs(question.wording)
            what = f"the written answer to {question.name}" if question.written else "the code"
            if answer.found:
                texts[row.assignment, what][row] |= _runs(answer.found.answer) - given
    for (_, what), runs in texts.items():
        for pair in _pairs(runs, LEAST_IN_CODE if what == "the code" else LEAST_IN_PROSE):
            for row, other in (pair, pair[::-1]):
                notes[row.stored.file].append(f"{what} is much like that of {other.who}")
    return dict(notes)


def _runs(text: str) -> Runs:
    """Numbers differ from one version to the next, so they are all alike here."""
    words = re.findall(r"\w+|[^\w\s,.]", re.sub(r"\b\d[\d,._]*", "0", text[:20_000].casefold()))
    return set(zip(*(words[start:] for start in range(RUN))))


def _pairs(runs: dict[Row, Runs], least: int) -> list[tuple[Row, Row]]:
    holders = defaultdict(list)
    for row, theirs in runs.items():
        for run in theirs:
            holders[run].append(row)
    few = min(max(4, len(runs) // 10), 12)
    rare = [rows for rows in holders.values() if len(rows) <= few]
    own = Counter(row for rows in rare for row in rows)
    shared = Counter(pair for rows in rare for pair in combinations(rows, 2))
    return [(a, b) for (a, b), number in shared.items() if number >= max(least, SHARE * min(own[a], own[b]))]
