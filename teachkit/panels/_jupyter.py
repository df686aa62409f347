"""A panel's place in a notebook."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets


class Frame(anywidget.AnyWidget):
    """It is opened with its first screen in it, so no browser is ever shown an empty one."""

    _esm = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")
    screen = traitlets.Dict().tag(sync=True)

    def __init__(self, screen: dict[str, Any], act: Callable[..., object], watchers: list[Any]) -> None:
        super().__init__(screen=screen)
        self.on_msg(lambda _, move, buffers: act(*move))
        watchers.append(lambda later: setattr(self, "screen", later))
