"""The one kind of widget: controls, a state, and a picture of that state.

A panel needs no Jupyter. It describes its `screen`, which panel.js draws, and is told of each move by `act`.
"""

from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import Any, Self

from teachkit.core import CardMathError, Picture, sentence
from teachkit.panels._controls import Control, State

OPENING = (
    "application/vnd.cardmath.panel+json"  # in a stored output: what a web page needs to bring it to life
)

View = Callable[[State], Picture | Iterator[Picture]]
Handler = Callable[[State, str], None]

# A panel is two outputs: its still picture, and the live widget. Only one is ever seen. When a saved
# notebook is opened again the widget has no kernel, and then the picture stands in for its error message.
_STILL, _NEXT = ".jp-OutputArea-child:has(.cardmath-still)", ".jp-OutputArea-child"
_ONE_AT_A_TIME = (
    f"<style>{_STILL}:has(+{_NEXT} .cardmath-live),"
    f"{_STILL}+{_NEXT}:not(:has(.cardmath-live,[data-mime-type])){{display:none!important}}</style>"
)


class Panel:
    """Shows `view(s)`, where `s` has an attribute for each keyword: a control's value, or plain state.

    `click(s, what)` hears of a click on an `svg.button`, and `changed(s, name)` of a control that has moved.
    A view may yield several pictures, each replacing the last. `prompt` tells the student what to do.
    """

    def __init__(
        self,
        view: View,
        *,
        click: Handler | None = None,
        changed: Handler | None = None,
        prompt: str = "",
        **state: Any,
    ) -> None:
        self._view = view
        self._click = click
        self._changed = changed
        self._prompt = prompt
        self.controls = {name: each for name, each in state.items() if isinstance(each, Control)}
        self._wanted = {name: control.value for name, control in self.controls.items()}
        self.state = State(**state | self._wanted)
        self._moves = 0
        self.watchers: list[Callable[[dict[str, Any]], object]] = []  # each is sent every new screen
        self.repaint()

    def act(self, name: str, value: Any = None) -> Self:
        """Move a control, press a button, or (with the name "click") click a part of the picture."""
        s = self.state
        refusal = ""
        before = {each: getattr(s, each) for each in self.controls}
        try:
            if name == "click" and self._click:
                self._click(s, value)
            else:
                control = self.controls[name]
                self._wanted[name] = control.read(value, before[name], s)
                before[name] = vars(s)[name] = control.fit(self._wanted[name], s)
                if control.action:
                    control.action(s)
                if self._changed:
                    self._changed(s, name)
        except CardMathError as error:
            refusal = str(error)
        finally:  # the browser waits for an answer to every move
            self._wanted |= {each: getattr(s, each) for each in before if getattr(s, each) != before[each]}
            self.repaint(refusal)
        return self

    def repaint(self, refusal: str = "") -> None:
        """A control that another has pushed aside goes back to where it was wanted as soon as it can."""
        s = self.state
        vars(s).update(self._wanted)
        for name, control in self.controls.items():
            setattr(s, name, control.fit(self._wanted[name], s))
        try:
            pictures = self._view(s)
            if isinstance(pictures, Picture):
                self.picture = pictures
            else:
                for self.picture in pictures:
                    self._send_screen()
        except CardMathError as error:
            self.picture = sentence(str(error), reply=True)
        self.picture = sentence(refusal, reply=True) + self.picture
        self._moves += 1
        self._send_screen()

    def _described(self) -> dict[str, dict[str, Any]]:
        s = self.state
        return {
            name: each.describe(getattr(s, name), self._wanted[name], s)
            for name, each in self.controls.items()
        }

    def _send_screen(self) -> None:
        controls = [{"name": name} | each for name, each in self._described().items()]
        self.screen = {
            "prompt": self._prompt,
            "controls": controls,
            "html": self.picture.live,
            "moves": self._moves,
        }
        for watcher in self.watchers:
            watcher(self.screen)

    def save(self, path: str | Path) -> None:
        """Write the picture as it stands to a file."""
        self.picture.save(path)

    def _settings(self) -> str:
        return " · ".join(
            f"{each['label']}: {('no', 'yes')[each['value']] if each['kind'] == 'tick' else each['value']}"
            for each in self._described().values()
            if each["kind"] != "button" and each["value"] != "" and each["label"]
        )

    def _at_rest(self) -> tuple[str, Picture]:
        return self._settings(), self.picture

    def still(self) -> dict[str, str]:
        """What is seen wherever no kernel is running, as HTML and as text."""
        settings, picture = self._at_rest()
        note = '<p class="cardmath-run"><i>A still picture. To use it, choose Run ▸ Run All Cells.</i></p>'
        frame = "border:1px solid #888;border-radius:6px;padding:8px 12px"
        body = f"{note}<b>{escape(settings)}</b>{picture._repr_html_()}"
        html = f'<div class="cardmath-still" style="{frame}">{body}</div>'
        return {"text/html": _ONE_AT_A_TIME + html, "text/plain": f"{settings}\n{picture.text}".strip()}

    def opening(self) -> dict[str, Any]:
        """With the still picture, this makes the first screen. It is `personal` if the record bears on it."""
        return {"prompt": self._prompt, "controls": self.screen["controls"]}

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from teachkit.panels._jupyter import Frame

        view = {
            "version_major": 2,
            "version_minor": 0,
            "model_id": Frame(self.screen, self.act, self.watchers).model_id,
        }
        display(self.still() | {OPENING: self.opening()}, raw=True)
        display({"application/vnd.jupyter.widget-view+json": view}, raw=True)

    def __repr__(self) -> str:
        return f"{self._settings()}\n{self.picture.text}".strip()
