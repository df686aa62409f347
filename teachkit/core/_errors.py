"""The package's one error, and the checks on plain arguments that raise it."""

import math
import operator
from typing import Any


class CardMathError(ValueError):
    """A refusal. The message names the value and says what is allowed."""

    __module__ = "cardmath"


def big(number: int) -> str:
    """A count for a message: every digit if that is readable, else the power of ten."""
    if abs(number) < 10**30:
        return f"{number:,}"
    return f"about {'-' if number < 0 else ''}10^{round(math.log10(abs(number)))}"


def whole(value: Any, name: str, low: int = 0, high: int | None = None, why: str = "") -> int:
    """`value` as an int, if it is a Python, NumPy or SymPy whole number from `low` to `high`."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is not None and low <= number and (high is None or number <= high):
        return number
    allowed = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    given = repr(value) if number is None else str(number) if abs(number) < 10**4 else big(number)
    if isinstance(value, float) and value.is_integer():
        given += f" (a float; write {int(value):_})"
    reason = "" if number is not None and number < low else why  # `why` is about the upper limit
    raise CardMathError(f"{name} must be a whole number {allowed}{reason}, not {given}.")


def flag(value: Any, name: str) -> bool:
    """`value` as a bool. Text is refused, because Python would take "no" as true."""
    if hasattr(value, "__len__") or value not in (True, False):
        raise CardMathError(f"{name} must be True or False, not {value!r}.")
    return bool(value)
