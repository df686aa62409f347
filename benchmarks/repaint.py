"""From a key press on a slider to the new picture in Chromium, beside a plain `interact` with pyplot."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_lab import command, running_lab
from report import Result

from cardmath import solitaire

STEPS = 15

CELLS = {
    "cards": "from cardmath import widgets\nwidgets.dealt_hand()",
    "curve": "widgets.curve()",
    "peer": """
import matplotlib.pyplot as plt
from ipywidgets import interact
from cardmath import solitaire

chances = [float(p) for p in solitaire.no_move_curve() if p]

def show(hand_size=8):
    plt.figure(figsize=(6.6, 3))
    plt.plot(chances, ".-")
    plt.axvline(hand_size, color="black", linestyle=":")
    plt.xlabel("hand size")
    plt.ylabel("probability of no move")
    plt.show()

interact(show, hand_size=(0, 52));
""",
}

# Starts a clock at the next key press. It stops when `selector` shows something new, decoded and drawn.
WATCH = """(cell, selector) => {
    const read = () => [...cell.querySelectorAll(selector)].map(e => e.src || e.textContent).join();
    const before = read();
    let start;
    document.addEventListener("keydown", () => start = performance.now(), {capture: true, once: true});
    window.repainted = new Promise(done => new MutationObserver(async (_, observer) => {
        if (!read() || read() === before) return;
        observer.disconnect();
        await Promise.all([...cell.querySelectorAll(selector)].map(e => e.decode?.()));
        requestAnimationFrame(() => done((performance.now() - start) / 1000));
    }).observe(cell, {subtree: true, childList: true, attributes: true}));
}"""


def _step(page: Any, name: str, selector: str, key: str) -> float:
    cell = (
        page.locator(".jp-OutputArea").filter(has=page.locator(".noUi-handle")).nth(list(CELLS).index(name))
    )
    cell.scroll_into_view_if_needed()
    cell.locator(".noUi-handle").focus()
    page.wait_for_timeout(400)  # let the last step finish
    cell.evaluate(WATCH, selector)
    page.keyboard.press(key)
    return float(page.evaluate("window.repainted"))


def repaint() -> list[Result]:
    plot = 'img[src^="data:image/png"]'
    watched = {
        "cards": ("cards", 'img[src^="data:image/svg"]'),
        "numbers": ("curve", "td"),
        "plots": ("curve", plot),
        "peer": ("peer", plot),
    }
    with TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(code) for code in CELLS.values()]
        )
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, lab.folder / "repaint.ipynb")
        with lab.open("repaint.ipynb") as page:
            command(page, "notebook:run-all-cells")
            keys = ["ArrowRight" if step % 3 < 2 else "ArrowLeft" for step in range(STEPS)]
            rounds = [{what: _step(page, *where, key) for what, where in watched.items()} for key in keys]
            size = 8 + 2 * (keys.count("ArrowRight") - keys.count("ArrowLeft"))
            agree = page.get_by_text(f"{solitaire.no_move_count(size):,}").count() == 1
    times = {what: median(each[what] for each in rounds) for what in watched}
    targets = {"numbers": 2, "cards": 2, "plots": 1}
    return [
        Result(f"{what} follow a slider", times[what], times["peer"], must, 0, agree)
        for what, must in targets.items()
    ]
