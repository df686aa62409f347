"""The key for a set: of numbers, words, tuples or further sets, in any order."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set as Unordered
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from teachkit.core import counted
from teachkit.judging._answers import Reading, Scalar, as_text, read_number
from teachkit.judging._feedback import Feedback
from teachkit.judging._keys import Key
from teachkit.judging._trees import Unreadable

MOST_MEMBERS = 20_000  # with the members' own members
LONGEST = 5000  # characters
DEEPEST = 20  # sets within sets

_HOW = 'Give a set or a list, such as {1, 2, 5}, or text such as "(1, 2), (2, 1)".'


@dataclass(frozen=True)
class Set(Key):
    """`spell` gives the one spelling of a thing that the course knows, and None for anything else."""

    spell: Callable[[Any], str | None] | None = None

    def read(self, answer: Any) -> frozenset[Any]:
        if isinstance(answer, str):
            answer = _listed(answer)
        if not isinstance(answer, Iterable) or isinstance(answer, Mapping | Scalar):
            raise Unreadable(f"The question asks for a set. {_HOW}")
        allowance = iter(range(MOST_MEMBERS))
        try:
            return frozenset([self._member(each, allowance, 1) for each in islice(answer, MOST_MEMBERS + 1)])
        except StopIteration:
            raise Unreadable(
                f"This has more than {MOST_MEMBERS:,} things in it, and no answer here does."
            ) from None

    def readings(self, answer: Any) -> list[Reading]:
        """Spaces alone may part the members, and round brackets may hold them."""
        given = self.read(answer)
        if not isinstance(answer, str):
            return [Reading(given)]
        found = [Reading(given, as_text(given))]
        for text in {answer.replace(" ", ","), answer.strip().removeprefix("(").removesuffix(")")} - {answer}:
            with suppress(Unreadable):
                other = self.read(text)
                found.append(Reading(other, as_text(other), usual=False))
        return found

    def _member(self, thing: Any, allowance: Iterator[int], depth: int) -> Any:
        next(allowance)
        if depth > DEEPEST:
            raise Unreadable(f"This is nested more than {DEEPEST} deep, and no answer here is.")
        if self.spell and (spelling := self.spell(thing)):
            return spelling
        if isinstance(thing, str):
            with suppress(Unreadable):
                if re.search(r"\d", thing) and not re.match(r"0\d", thing):  # "e" and "0011" are words
                    return _number(thing)
            return thing.strip()
        if isinstance(thing, Iterable):
            members = [self._member(each, allowance, depth + 1) for each in islice(thing, MOST_MEMBERS + 1)]
            whole = frozenset(members) if isinstance(thing, Unordered) else tuple(members)
            return (self.spell and self.spell(whole)) or whole  # so that reading it again changes nothing
        return _number(int(thing) if isinstance(thing, bool) else thing)

    def matches(self, given: frozenset[Any], target: Any) -> bool:
        wanted = self.read(target)
        return bool(_shaped_like(given, [wanted]) == wanted)

    def slip(self, given: frozenset[Any]) -> Feedback:
        truth = self.read(self.truth)
        given = _shaped_like(given, [truth])
        said = []
        if extra := given - truth:
            first = min(as_text(frozenset([each])) for each in extra)[1:-1][:100]
            others = f" (and {len(extra) - 1:,} more)" if len(extra) > 1 else ""
            said.append(f"{first} does not belong{others}.")
        if missing := len(truth - given):
            said.append(f"{counted(missing, 'thing is', 'things are')} missing.")
        return Feedback("wrong", " ".join(said))


def _number(thing: Any) -> Fraction:
    number = read_number(thing)
    return number.value if number.exact else number.value.limit_denominator(10**6)


def _shaped_like(given: Any, models: list[Any]) -> Any:
    """Where the truth has a set, a list in any order will do."""
    if not isinstance(given, tuple | frozenset):
        return given
    models = [model for model in models if isinstance(model, tuple | frozenset)]
    inner = [member for model in models[:20] for member in islice(model, 20)]
    members = [_shaped_like(member, inner) for member in given]
    is_a_set = isinstance(given, frozenset) or (models and all(isinstance(m, frozenset) for m in models))
    return frozenset(members) if is_a_set else tuple(members)


def _listed(text: str) -> Any:
    """Text as nested lists of texts. Brackets straight after a name, as in C(4, 2), stay text."""
    if len(text) > LONGEST:
        raise Unreadable("That text is too long for any answer here.")
    if text.strip().lower() in ("none", "empty", "empty set", "the empty set"):
        return []
    text = re.sub(r"∅|\\emptyset|\\varnothing|\bset\(\)", "{}", text)
    text = re.sub(r"\\left|\\right", "", text)
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"(?:\w\([^()]*\)|[^,;(){}\[\]\n])+|[(){}\[\]]", text.replace("\\", "")):
        word = token.strip(" \t\"'$")
        if token in "({[":
            stack.append([])
        elif token in ")}]" and len(stack) > 1:
            members = stack.pop()
            stack[-1].append(frozenset(members) if token == "}" else tuple(members))
        elif re.fullmatch(r"[\d./ -]+", word) and " " in word and not re.search(r"[/-] | /", word):
            stack[-1] += word.split()
        elif word:
            stack[-1].append(word)
    if len(stack) > 1 or sum(map(text.count, "({[")) != sum(map(text.count, ")}]")):
        raise Unreadable(f"The brackets do not match. {_HOW}")
    outer = stack[0]
    is_wrapped = len(outer) == 1 and not isinstance(outer[0], str) and not text.strip().startswith("(")
    return outer[0] if is_wrapped else outer
