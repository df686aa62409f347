"""Answers as JSON. Nothing else comes out of the process that runs a notebook."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from teachkit.judging import Key, Number, Returns, Unreadable, is_blank


@dataclass
class Recording:
    """The keys that a master's hidden tests have given so far, or None if no master is being solved."""

    keys: dict[str, Any] | None = None


RECORDING = Recording()


def to_data(form: Key, answer: Any) -> Any:
    """The answer as a key of this form reads it. The form's truth plays no part."""
    try:
        return _encode(... if is_blank(answer) else form.read(answer))
    except Unreadable as reason:
        return str(reason)[:500]


def _encode(given: Any) -> Any:
    if isinstance(given, Returns):
        return [_encode(result) for result in given]
    if isinstance(given, Number):  # in hexadecimal, which has no limit on its digits
        return {"ratio": [hex(part) for part in given.value.as_integer_ratio()], "exact": given.exact}
    return None if given is ... else given


def from_data(data: Any) -> Any:
    """None for no answer, the reason for an unreadable one, or else something that `judge` takes."""
    if isinstance(data, list):
        return Returns(map(from_data, data))
    if isinstance(data, dict):
        return Number(Fraction(*(int(part, 16) for part in data["ratio"])), bool(data["exact"]))
    return Unreadable(data) if isinstance(data, str) else data
