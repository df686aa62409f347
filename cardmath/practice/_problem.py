"""A problem, and the bank of them.

A function from settings to a `Problem` joins the bank through `topic`, which gives it fresh numbers for the
drill and the quizzes, and through `exercise`, which fixes its numbers for a lesson.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

from cardmath.draw import Picture, sentence
from cardmath.judging import Feedback, Key, Mistake, judge


class Step(NamedTuple):
    """One row of a long problem's working."""

    question: str
    key: Key


@dataclass(frozen=True, repr=False)
class Problem:
    """Prints as its statement. The texts are plain, with a line for each paragraph."""

    statement: str
    key: Key
    hint: str
    solution: str
    picture: Picture = Picture()
    steps: Sequence[Step] = ()
    own: Callable[[], Sequence[Mistake]] = field(
        default=tuple, compare=False
    )  # answers in the lesson's numbers

    @property
    def answer(self) -> Any:
        return self.key.truth

    def check(self, answer: Any = ..., *more: Any) -> Feedback:
        """`more` only catches the second half of an unquoted 93,769."""
        answer = (answer, *more) if more else answer
        feedback = judge(self.key, answer)
        if not feedback:
            return judge(replace(self.key, mistakes=[*self.key.mistakes, *self.own()]), answer)
        return feedback

    def shown(self) -> Picture:
        return paragraphs(self.statement) + self.picture

    def __repr__(self) -> str:
        return self.statement

    def _repr_html_(self) -> str:
        return self.shown()._repr_html_()


def paragraphs(text: str) -> Picture:
    return sum(map(sentence, text.splitlines()), Picture())


Maker = Callable[..., Problem]


class Topic(NamedTuple):
    make: Maker
    lesson: int
    title: str
    minutes: int
    cards: bool
    alike: Sequence[str]
    where: Callable[..., bool] | None
    choices: Mapping[str, Sequence[Any]]

    def settings(self, seed: int) -> dict[str, Any]:
        """The same on every machine and in every version of Python."""
        for attempt in count():
            number, chosen = (
                int.from_bytes(sha256(f"{self.make.__name__}:{seed}:{attempt}".encode()).digest()),
                {},
            )
            for name, choices in self.choices.items():
                number, place = divmod(number, len(choices))
                chosen[name] = choices[place]
            if not self.where or self.where(**chosen):
                break
        return chosen

    def problem(self, seed: int) -> Problem:
        return posed(self.make, self.settings(seed))


TOPICS: dict[str, Topic] = {}
EXERCISES: dict[str, Callable[[], Problem]] = {}
_OWN: dict[Maker, list[tuple[str, dict[str, Any]]]] = {}


def posed(make: Maker, settings: Mapping[str, Any]) -> Problem:
    def own() -> list[Mistake]:
        said = "This is the answer for {}, as in the lesson. This question has other numbers."
        return [
            Mistake(make(**{**settings, **theirs}).answer, said.format(words))
            for words, theirs in _OWN.get(make, [])
        ]

    return replace(make(**settings), own=own)


def topic(
    lesson: int,
    title: str,
    *,
    minutes: int,
    cards: bool = True,
    alike: Sequence[str] = (),
    where: Callable[..., bool] | None = None,
    **choices: Sequence[Any],
) -> Callable[[Maker], Maker]:
    """Add a function to the bank. A seed picks one of each setting's `choices`, among those `where` allows.

    `alike` names the settings that decide how hard it is, which the versions of a quiz share. A released
    topic must keep its name and its choices, since a seed always gives one problem.
    """

    def add(make: Maker) -> Maker:
        TOPICS[make.__name__.replace("_", "-")] = Topic(
            make, lesson, title, minutes, cards, alike, where, choices
        )
        return make

    return add


def exercise(name: str, **settings: Any) -> Callable[[Maker], Maker]:
    """Make the function at these settings a lesson's exercise, for `check(name, answer)`."""

    def add(make: Maker) -> Maker:
        EXERCISES[name] = lambda: posed(make, settings)
        return make

    return add


def in_the_lesson(words: str, **settings: Any) -> Callable[[Maker], Maker]:
    """The lesson works this problem with these settings, such as "13 ranks". That answer gets named."""

    def add(make: Maker) -> Maker:
        _OWN.setdefault(make, []).append((words, settings))
        return make

    return add


def pick(things: Sequence[Any], number: int, deal: int) -> list[Any]:
    """`number` of the things, as the setting `deal` chooses them, in the order drawn."""
    places = sorted(range(len(things)), key=lambda place: sha256(f"{deal}:{place}".encode()).digest())
    return [things[place] for place in places[:number]]


def power(base: object, exponent: int) -> str:
    """A power as plain text: "3⁴"."""
    return f"{base}{str(exponent).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
