"""The controls of a Panel. Each only describes itself; the browser draws it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any


class State(SimpleNamespace):
    """A widget's controls' values, and whatever else it remembers, as attributes."""


Action = Callable[[State], None]


def _now(setting: Any, s: State) -> Any:
    """A label, a bound or a list of options may depend on the state."""
    return setting(s) if callable(setting) else setting


class Control:
    label: Any
    value: Any
    action: Action | None = None

    def fit(self, wanted: Any, s: State) -> Any:
        """The nearest value that is allowed now."""
        return wanted

    def read(self, sent: Any, now: Any, s: State) -> Any:
        """The value that the browser means."""
        return sent

    def describe(self, value: Any, wanted: Any, s: State) -> dict[str, Any]:
        return {"kind": type(self).__name__.lower(), "label": _now(self.label, s), "value": value}


@dataclass
class Slider(Control):
    label: str
    value: int
    low: int | Callable[[State], int]
    high: int | Callable[[State], int]

    def fit(self, wanted: int, s: State) -> Any:
        return max(_now(self.low, s), min(wanted, _now(self.high, s)))

    def read(self, sent: Any, now: Any, s: State) -> int:
        return int(sent)

    def describe(self, value: Any, wanted: Any, s: State) -> dict[str, Any]:
        note = "" if value == wanted else f"(for now; {wanted} does not fit)"
        return super().describe(value, wanted, s) | {
            "min": _now(self.low, s),
            "max": _now(self.high, s),
            "note": note,
        }


@dataclass
class Menu(Control):
    label: str
    options: Iterable[Any] | Callable[[State], Iterable[Any]]
    value: Any = None

    def __post_init__(self) -> None:
        if self.value is None and not callable(self.options):
            self.value = next(iter(self.options))

    def fit(self, wanted: Any, s: State) -> Any:
        options = list(_now(self.options, s))
        return wanted if wanted in options else options[0]

    def read(self, sent: Any, now: Any, s: State) -> Any:
        return next((option for option in _now(self.options, s) if str(option) == str(sent)), now)

    def describe(self, value: Any, wanted: Any, s: State) -> dict[str, Any]:
        return super().describe(str(value), wanted, s) | {"options": list(map(str, _now(self.options, s)))}


@dataclass
class Buttons(Control):
    """A button for each option. Its value is the one that was pressed last."""

    label: str | Callable[[State], str]
    options: Iterable[Any] | Callable[[State], Iterable[Any]]
    action: Action | None = None
    value: str = ""

    def describe(self, value: Any, wanted: Any, s: State) -> dict[str, Any]:
        return super().describe("", wanted, s) | {"options": list(map(str, _now(self.options, s)))}


@dataclass
class Tick(Control):
    label: str
    value: bool = False


@dataclass
class Text(Control):
    """A line of text. With an `action` it is sent with Enter; if it is `eager`, as it is typed."""

    label: str | Callable[[State], str]
    value: str = ""
    suggestions: Iterable[str] = ()
    action: Action | None = None
    eager: bool = False

    def read(self, sent: Any, now: Any, s: State) -> str:
        return str(sent)[:500]

    def describe(self, value: Any, wanted: Any, s: State) -> dict[str, Any]:
        return super().describe(value, wanted, s) | {
            "options": list(self.suggestions),
            "enter": bool(self.action),
            "eager": self.eager,
        }


@dataclass
class Button(Control):
    """Its value is the number of times that it has been pressed. With an empty label it is hidden."""

    label: str | Callable[[State], str]
    action: Action | None = None
    value: int = 0

    def read(self, sent: Any, now: int, s: State) -> int:
        return now + 1
