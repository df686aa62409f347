"""From a key press in each widget to its new picture in Chromium, beside `interact` with pyplot."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from driving import moves
from jupyter_lab import command, running_lab
from report import Result

from cardmath import widgets

STEPS = 7

PEER = """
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
"""

# Starts a clock at the last key press. It stops when the picture has been replaced, decoded and drawn.
WATCH = """picture => {
    let start;
    const pressed = () => start = performance.now();
    document.addEventListener("keydown", pressed, true);
    window.repainted = new Promise(done => new MutationObserver(async (changes, observer) => {
        const images = [...picture.querySelectorAll("img")];
        if (!picture.matches(".picture") && !images.some(image => image.src !== picture.shown)) return;
        observer.disconnect();
        document.removeEventListener("keydown", pressed, true);
        await Promise.all(images.map(image => image.decode()));
        requestAnimationFrame(() => done((performance.now() - start) / 1000));
    }).observe(picture, {subtree: true, childList: true, attributes: true}));
    picture.shown = picture.querySelector("img")?.src;
}"""


def timed(page: Any, picture: Any, move: Callable[[], None]) -> float:
    picture.scroll_into_view_if_needed()
    page.wait_for_timeout(150)  # let the last step finish
    picture.evaluate(WATCH)
    move()
    return float(page.evaluate("window.repainted"))


def peer_step(page: Any, step: int) -> float:
    cell = page.locator(".jp-OutputArea").filter(has=page.locator(".noUi-handle"))
    key = ("ArrowRight", "ArrowLeft")[step % 2]
    return timed(page, cell.locator(".jp-OutputArea"), lambda: cell.locator(".noUi-handle").press(key))


def opened(lab: Any, sources: list[str]) -> Any:
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / "repaint.ipynb")
    return lab.open("repaint.ipynb")


def repaint() -> list[Result]:
    """Each widget's median move. The last row is the slowest single move of all, which must not stall."""
    names, results, slowest = sorted(set(filter(str.islower, widgets.__all__)) - {"guess"}), [], (0.0, "")
    sources = [PEER, *(f"from cardmath import widgets\nwidgets.{name}()" for name in names)]
    names, sources = [*names, "drill"], [*sources, "from cardmath import practice\npractice.drill()"]
    with TemporaryDirectory() as home, running_lab(Path(home)) as lab, opened(lab, sources) as page:
        command(page, "notebook:run-all-cells")
        peer = median(peer_step(page, step) for step in range(15))
        for name, panel in zip(names, page.locator(".cardmath-live").all(), strict=True):
            times: list[tuple[float, str]] = []
            while len(times) < STEPS:
                times += [(timed(page, panel.locator(".picture"), move), key) for key, move in moves(panel)]
            results.append(
                Result(f"widget: {name}", median(seconds for seconds, _ in times), peer, 3, 0, True)
            )
            slowest = max(slowest, *((seconds, f"{name}, {key}") for seconds, key in times))
    return [*results, Result(f"slowest move ({slowest[1]})", slowest[0], peer, 0.5, 0, True)]
