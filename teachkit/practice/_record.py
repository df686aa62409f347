"""Which topics the student has mastered. The record lies beside their notebooks, and goes nowhere else."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
FILE = "practice-record.json"
MASTERED = 3  # right at the first try, this many times running


class Standing(NamedTuple):
    seen: int = 0  # problems so far, which is also the next one's seed
    streak: int = 0
    due: int = 0  # the turn at which it comes back


class Record:
    def __init__(self, folder: Path) -> None:
        self._path, self._writable = folder / FILE, True
        self.topics: dict[str, Standing] = {}
        self.trouble = ""
        self._read()

    def __getitem__(self, topic: str) -> Standing:
        return self.topics.get(topic, Standing())

    @property
    def turn(self) -> int:
        return sum(standing.seen for standing in self.topics.values())

    def next_topic(self, topics: list[str]) -> str:
        """The one that is most overdue. One never tried is due now, but after those that are really due."""
        return min(topics, key=lambda topic: self[topic].due if self[topic].seen else self.turn + 0.5)

    def note(self, topic: str, right: bool) -> None:
        """A missed topic comes back after two other problems, and a known one after more and more."""
        self._read()  # another notebook may have added to it
        streak = self[topic].streak + 1 if right else 0
        wait = 3 * 2 ** min(streak, 6) if right else 2
        self.topics[topic] = Standing(self[topic].seen + 1, streak, self.turn + 1 + wait)
        record = {"format": FORMAT, "topics": {name: each._asdict() for name, each in self.topics.items()}}
        try:
            if self._writable:
                self._path.write_text(json.dumps(record, indent=1), encoding="utf-8")
        except OSError:
            self._writable, self.trouble = (
                False,
                f"{FILE} cannot be written here, so this practice is not kept.",
            )

    def _read(self) -> None:
        if not self._writable:
            return
        try:
            record = json.loads(self._path.read_bytes())
            if record["format"] > FORMAT:
                self._writable, self.trouble = False, f"{FILE} is from a later cardmath, so it is left alone."
            else:
                self.topics = {name: _standing(**each) for name, each in record["topics"].items()}
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            names = (self._path.with_name(f"practice-record-damaged{number}.json") for number in count(1))
            self._writable, self.trouble = False, f"{FILE} cannot be read, so this practice is not kept."
            with suppress(OSError):
                kept = self._path.rename(next(name for name in names if not name.exists()))
                self._writable, self.trouble = True, f"Your record was damaged. It is kept as {kept.name}."


def _standing(**numbers: int) -> Standing:
    if not all(type(number) is int and 0 <= number < 10**9 for number in numbers.values()):
        raise ValueError(numbers)
    return Standing(**numbers)
