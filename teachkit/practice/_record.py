"""What a student has mastered and guessed. It lies beside their notebooks, and goes nowhere else."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from teachkit.core import replace_file

FORMAT = 2
FILE = "practice-record.json"
MASTERED = 3  # right at the first try, this many times running


class Standing(NamedTuple):
    seen: int = 0  # problems so far
    streak: int = 0
    due: int = 0  # the turn at which it comes back
    answers: Sequence[str] = ()  # of the last few in the streak


class Record:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self.writable = True
        self.topics: dict[str, Standing] = {}
        self.memory: dict[str, str] = {}  # guesses, and the like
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

    def note(self, topic: str, right: bool, answer: str) -> None:
        """A missed topic comes back after two other problems, and a known one after more and more."""
        self._read()  # another notebook may have added to it
        streak = self[topic].streak + 1 if right else 0
        wait = 3 * 2 ** min(streak, 6) if right else 2
        answers = [*self[topic].answers, answer][1 - MASTERED :] if right else []
        self.topics[topic] = Standing(self[topic].seen + 1, streak, self.turn + 1 + wait, answers)
        self._write()

    def remember(self, about: str, text: str) -> None:
        self._read()
        if self.memory.get(about, "") != text:
            self.memory[about] = text
            self._write()

    def _write(self) -> None:
        topics = {name: each._asdict() for name, each in self.topics.items()}
        record = {"format": FORMAT, "topics": topics, "memory": self.memory}
        try:
            if self.writable:
                replace_file(self._path, json.dumps(record, indent=1).encode())
        except OSError:
            self.writable = False
            self.trouble = f"{FILE} cannot be written here, so this practice is not kept."

    def _read(self) -> None:
        if not self.writable:
            return
        try:
            record = json.loads(self._path.read_bytes())
            if record["format"] > FORMAT:
                self.writable = False
                self.trouble = f"{FILE} is from a later cardmath, so it is left alone."
            else:
                self.topics = {name: _standing(**each) for name, each in record["topics"].items()}
                self.memory = {about: str(text) for about, text in record.get("memory", {}).items()}
        except FileNotFoundError:
            self.topics = {}
            self.memory = {}
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            names = (self._path.with_name(f"practice-record-damaged{number}.json") for number in count(1))
            self.writable = False
            self.trouble = f"{FILE} cannot be read, so this practice is not kept."
            with suppress(OSError):
                kept = self._path.rename(next(name for name in names if not name.exists()))
                self.writable = True
                self.trouble = f"Your record was damaged. It is kept as {kept.name}."


def _standing(answers: Sequence[str] = (), **numbers: int) -> Standing:
    if not all(type(number) is int and 0 <= number < 10**9 for number in numbers.values()):
        raise ValueError(numbers)
    return Standing(answers=list(map(str, answers)), **numbers)


_RECORDS: dict[Path, Record] = {}


def record_here() -> Record:
    """One for each folder, so that what cannot be written is at least remembered until the kernel ends."""
    record = _RECORDS.get(Path.cwd())
    if record is None or record.writable:
        record = _RECORDS[Path.cwd()] = Record(Path.cwd())
    return record
