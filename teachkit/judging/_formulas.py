"""The key for a formula. Two are the same if they have the same values, at a fixed list of points."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from typing import Any, NamedTuple

from teachkit.judging._answers import Reading, Scalar, as_text, read_number
from teachkit.judging._feedback import Feedback
from teachkit.judging._keys import Key
from teachkit.judging._notation import meanings
from teachkit.judging._trees import (
    MOST_STEPS,
    Tree,
    Undefined,
    Unreadable,
    Value,
    spelled,
    symbols_in,
    value_of,
)

Point = dict[str, Value]

_WHOLE = [Fraction(n) for n in (*range(1, 14), 17, 24, 37, 60)]
_SMALL = [Fraction(1, n) for n in range(5, 25, 2)]  # for a generating function that has no value further out
_FLOAT = re.compile(r"(?<![\d.])\d{1,15}\.\d{12,20}(?![\deE])")
_ENOUGH = 6  # points at which both must have a value


class Expression(NamedTuple):
    """A formula as text, with any names of more than one letter that it uses."""

    text: str
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text

    def trees(self, names: Collection[str] = ()) -> list[Tree]:
        found = meanings(_FLOAT.sub(_as_meant, self.text), {*self.names, *names})
        return list(dict.fromkeys(each.tree for each in found if each.usual or not found[0].usual))


def _as_meant(decimal: re.Match[str]) -> str:
    """Python turns the 1/6 in 1/6 * n into 0.166666666666667."""
    return f"({Fraction(decimal[0]).limit_denominator(10**7)})"


def expression(answer: Any) -> Expression:
    """From text, a number, or SymPy."""
    if isinstance(answer, Expression):
        return answer
    if isinstance(answer, str):
        return Expression(answer)
    with suppress(ValueError):  # Python will not write out a number of thousands of digits
        if hasattr(answer, "as_expr") and not isinstance(answer, type):
            return _from_sympy(answer.as_expr())
        with suppress(Unreadable):
            number = read_number(answer)
            return Expression(str(number.value if number.exact else float(number.value)))
    raise Unreadable('The question asks for a formula: a SymPy expression, or text such as "n(n - 1)/2".')


def _from_sympy(whole: Any) -> Expression:
    """A function that is not known here would be read as a product of its letters."""
    written = Expression(str(whole), tuple(sorted(str(atom) for atom in whole.atoms() if atom.is_Symbol)))
    if symbols_in(written.trees()[0]) - set(written.names):
        raise Unreadable(f"Write {written.text[:60]} with powers, factorials, binomials and finite sums.")
    return written


@dataclass(frozen=True)
class Formula(Key):
    """A formula in the truth's own symbols, right in any equivalent form. A polynomial is one."""

    def read(self, answer: Any) -> Tree:
        return self.readings(answer)[0].value

    def readings(self, answer: Any) -> list[Reading]:
        ours = set() if self.truth is None else symbols_in(expression(self.truth).trees()[0])
        trees = expression(answer).trees(ours)
        return [Reading(tree, spelled(tree) if isinstance(answer, str) else "") for tree in trees]

    def matches(self, given: Tree, target: Any) -> bool:
        wanted = self.read(target)
        if symbols_in(given) - symbols_in(wanted) - symbols_in(self.read(self.truth)):
            return False
        agreeing = 0
        for _, got, right in _compared(given, wanted):
            if not _same(got, right):
                return False
            agreeing += 1
        return agreeing >= _ENOUGH

    def slip(self, given: Tree) -> Feedback:
        truth = self.read(self.truth)
        ours = sorted(symbols_in(truth))
        if ours and (theirs := sorted(symbols_in(given) - set(ours))):
            return Feedback("wrong-kind", f"This uses {theirs[0]}. Write it in {' and '.join(ours)} alone.")
        for point, got, right in _compared(given, truth):
            if not _same(got, right):
                where = ", ".join(f"{name} = {value}" for name, value in point.items())
                yours, ours_there = (
                    as_text(Scalar(Fraction(v), isinstance(v, Fraction))) for v in (got, right)
                )
                said = f"it gives {yours}, and should give {ours_there}."
                return Feedback("wrong", f"At {where} {said}" if where else said.capitalize())
        return Feedback("wrong-kind", "This has no value, or too large a one, at most of the points tried.")


def _compared(given: Tree, wanted: Tree) -> Iterator[tuple[Point, Value, Value]]:
    """Where both have a value. So n!/(2!(n - 2)!) is C(n, 2), though it has none at n = 1."""
    names = sorted(symbols_in(given) | symbols_in(wanted))
    defined = 0
    ours = iter(range(MOST_STEPS))
    theirs = iter(range(MOST_STEPS))
    for values in (_WHOLE, _SMALL):
        for point in _points(names, values) if defined < _ENOUGH else []:
            with suppress(Undefined):
                right = value_of(wanted, point, ours)
                defined += 1
                yield point, value_of(given, point, theirs), right


def _points(names: list[str], values: list[Fraction]) -> list[Point]:
    """Small ones come first, and those with k below n: they are the easiest to check by hand."""
    if len(names) < 2:
        return [dict.fromkeys(names, value) for value in values]
    points: list[Point] = [
        {name: values[sha256(f"{name}{turn}".encode()).digest()[0] % len(values)] for name in names}
        for turn in range(60)
    ]
    return sorted(points, key=lambda point: (2 * point[names[0]] > point[names[-1]], sum(point.values())))


def _same(got: Value, right: Value) -> bool:
    if isinstance(got, Fraction) and isinstance(right, Fraction):
        return got == right
    return abs(Fraction(got) - Fraction(right)) * 10**9 <= max(abs(Fraction(right)), Fraction(1))
