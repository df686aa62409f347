"""Reading an answer as a student typed it."""

import re
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real
from typing import Any, NamedTuple

from teachkit.judging._notation import meanings
from teachkit.judging._trees import Undefined, Unreadable, spelled, value_of


class Scalar(NamedTuple):
    value: Fraction
    exact: bool  # False for a decimal, which may have been rounded

    def __str__(self) -> str:
        top, bottom = self.value.as_integer_ratio()
        if max(abs(top), bottom) > 10**300:
            return "a number of more than 300 digits"
        if not self.exact:
            return repr(float(self.value))
        return f"{top:,}" if bottom == 1 else f"{top}/{bottom}"


# What to say of an answer that has one of these attributes, and so holds a number without being one.
_ADVICE = {
    "interval": "Give its .value.",
    "classes": "Give its .classes.",
    "equity": "Give the one number from it that the question asks for.",
    "nth": "That is the whole polynomial. Give one coefficient: .nth(k) is that of x**k.",
    "free_symbols": "That is the whole polynomial. Give one coefficient, or put numbers for its letters.",
    "__call__": "Call it, and give its result.",
}


class Reading(NamedTuple):
    """One thing that an answer could mean."""

    value: Any
    shown: str = ""  # how it was read, unless that goes without saying
    usual: bool = True


def is_blank(answer: Any) -> bool:
    return answer is None or answer is ... or (isinstance(answer, str) and answer.strip() in ("", "...", "…"))


def number_readings(typed: str) -> list[Reading]:
    """The different values that this text could have."""
    readings: dict[Fraction, Reading] = {}
    faults = []
    for tree, exact, usual in meanings(typed):
        try:
            value = value_of(tree, {})
        except Undefined as fault:
            faults.append(fault)
            continue
        number = Scalar(Fraction(value), exact and isinstance(value, Fraction))
        result = as_text(number).replace("-", "−")
        shown = result if f"{result} ".startswith(f"{spelled(tree)} ") else f"{spelled(tree)} = {result}"
        readings.setdefault(number.value, Reading(number, shown, usual))
    if not readings:
        raise faults[0]
    return list(readings.values())


def is_plain(typed: Any) -> bool:
    """Is this a bare number or fraction, whose reading need not be shown?"""
    return not isinstance(typed, str) or bool(re.fullmatch(r"[\d,. ]*\d( */ *\d[\d,]*)?", typed.strip()))


def snapped(given: Scalar) -> Scalar:
    """A float may be a hair from the whole number that was meant."""
    whole = round(given.value)
    if not given.exact and abs(given.value - whole) * 10**9 < min(abs(whole) or Fraction(1, 1000), 10**6):
        return Scalar(Fraction(whole), False)
    return given


def read_number(answer: Any) -> Scalar:
    """A number from Python, NumPy or SymPy, or from text such as "47,008", "10.2%" or "1/17"."""
    if isinstance(answer, Scalar):
        return answer
    if isinstance(answer, str):
        reading: Scalar = number_readings(answer)[0].value
        return reading
    if isinstance(answer, tuple) and len(answer) > 1 and all(type(part) in (int, float) for part in answer):
        raise Unreadable(
            f"Python reads a number with commas as a tuple, here {answer}. Leave the commas out, "
            "or put the number in quotes. For a decimal, use a point."
        )
    if getattr(answer, "size", None) == 1 and hasattr(answer, "item"):  # NumPy
        answer = answer.item()
    if getattr(answer, "is_number", False) and not isinstance(answer, type) and answer.is_real:  # SymPy
        answer = answer.doit()
        answer = Fraction(int(answer.p), int(answer.q)) if answer.is_Rational else float(answer)
    if isinstance(answer, Rational) and not isinstance(answer, bool):
        value = Fraction(answer)  # Fraction(1 / 17) is a float in disguise
        return Scalar(value, not (value.denominator > 2**44 and value.denominator.bit_count() == 1))
    if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
        if not isfinite(answer):
            raise Unreadable(f"This is {answer}, and the question asks for a finite number.")
        return Scalar(Fraction(str(float(answer))), False)
    if isinstance(answer, list | set | tuple):
        raise Unreadable("This is a whole list. Give the one entry, or the sum or length, that is asked for.")
    advice = next((say for part, say in _ADVICE.items() if hasattr(answer, part)), "Give one number.")
    raise Unreadable(f"This is a value of type {type(answer).__name__}. {advice}")


def as_text(answer: Any) -> str:
    """An answer as it is shown to a student: "47,008", "3/8 ≈ 0.375" or "yes"."""
    if isinstance(answer, set | frozenset):
        return f"{{{', '.join(sorted(map(_member, answer), key=lambda text: (len(text), text)))}}}"
    if isinstance(answer, Scalar) and (answer.value.denominator == 1 or not answer.exact):
        whole = answer.value.denominator == 1 or abs(answer.value) > 10**300
        return str(answer._replace(exact=True)) if whole else f"{float(answer.value):.6g}"
    if isinstance(answer, Scalar):
        return f"{answer} ≈ {float(answer.value):.4g}" if abs(answer.value) < 10**300 else str(answer)
    if isinstance(answer, Fraction) and answer.denominator > 1:
        return f"{answer} ≈ {float(answer):.4g}" if answer < 1 else f"{float(answer):,.3f}".rstrip("0")
    if isinstance(answer, float):
        return f"{answer:.4g}"
    return f"{int(answer):,}" if isinstance(answer, int | Fraction) else str(answer)


def _member(thing: Any) -> str:
    """Within a set, a comma parts two members."""
    if type(thing) is tuple:
        return f"({', '.join(map(_member, thing))})"
    if isinstance(thing, Fraction):
        return str(Scalar(thing, True)).replace(",", "")
    return as_text(thing) if isinstance(thing, set | frozenset) else str(thing)
