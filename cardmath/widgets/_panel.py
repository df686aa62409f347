"""Controls above pictures that follow them."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from random import Random
from typing import Any

import ipywidgets as w

from cardmath.core import NAMED, Card, CardMathError
from cardmath.draw import Picture, sentence

View = Callable[..., Iterator[Picture]]

_STYLE = {"description_width": "90px"}


class Panel(w.VBox):  # type: ignore[misc]
    """A widget that calls `view` with its controls' values whenever one changes.

    A view yields the quick things first (numbers, cards) and then, if it has one, a plot. Each goes to
    the screen as soon as it is ready. `adjust` runs before it, to make ranges follow other controls.
    """

    def __init__(self, view: View, adjust: Callable[[], None] = lambda: None, **controls: Any) -> None:
        self._view, self._adjust, self._controls = view, adjust, controls
        self._screens = [w.HTML(layout={"margin": "0"}) for _ in range(2)]
        self._busy = False
        row = w.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, *self._screens])
        for control in controls.values():
            control.observe(self._repaint, "value")
        self._repaint()

    def _repaint(self, change: object = None) -> None:
        if self._busy:  # `adjust` has just moved a control
            return
        self._busy = True
        try:
            self._adjust()
            self._picture = Picture()
            pictures = self._pictures()
            for screen in self._screens:
                picture = next(pictures, Picture())
                screen.value = picture._repr_html_()
                self._picture += picture
        finally:
            self._busy = False

    def _pictures(self) -> Iterator[Picture]:
        try:
            yield from self._view(**{name: control.value for name, control in self._controls.items()})
        except CardMathError as refusal:
            yield sentence(str(refusal))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a still picture for wherever no kernel is running."""
        settings = " · ".join(
            f"{control.description}: {getattr(control, 'label', control.value)}"
            for control in self._controls.values()
            if not isinstance(control, Again)
        )
        note = f"<b>{escape(settings)}</b><br><i>A still picture. Run this cell to move the controls.</i>"
        frame = "border:1px solid #888;border-radius:4px;padding:8px 12px"
        still = Picture(f'<div style="{frame}">{note}{self._picture.html}</div>')
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        return bundle | {"text/html": still._repr_html_(), "text/plain": f"{settings}\n{self._picture.text}"}


class Again(w.Button):  # type: ignore[misc]
    """A button whose value is the number of times that it has been pressed."""

    value = w.widget_int.CInt(0)

    def __init__(self, label: str) -> None:
        super().__init__(description=label)
        self.on_click(lambda _: setattr(self, "value", self.value + 1))


def slider(label: str, value: int, low: int, high: int) -> Any:
    return w.IntSlider(
        value=value, min=low, max=high, description=label, style=_STYLE, layout={"width": "420px"}
    )


def menu(label: str, options: Iterable[Any], **extra: Any) -> Any:
    return w.Dropdown(options=list(options), description=label, style=_STYLE, **extra)


def tick(label: str) -> Any:
    return w.Checkbox(description=label, style=_STYLE)


def text(label: str, value: str) -> Any:
    return w.Text(value=value, description=label, continuous_update=False, style=_STYLE)


def sized_panel(view: View, first_size: int, **controls: Any) -> Panel:
    """A panel that starts with a hand size and a deck type, where the size's range follows the deck."""
    size, deck = slider("Hand size", first_size, 0, 52), menu("Deck", NAMED)

    def adjust() -> None:
        size.max = len(NAMED[deck.value])

    return Panel(view, adjust, hand_size=size, deck=deck, **controls)


def shuffled(deck: str, seed: int) -> list[Card]:
    """The named deck in a random order, which is the same on every version of Python."""
    random = Random(seed)
    return sorted(NAMED[deck], key=lambda _: random.random())
