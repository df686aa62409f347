"""The course in a browser's Python, beside a bare JupyterLite notebook with NumPy and one slider."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat
from driving import moves
from jupyter_lab import command, running_lab
from live_site import RUNTIME, Site, course, serving
from repaint import PEER, opened, peer_step, timed
from report import Result

from cardmath._stock import STOCK
from teachkit.publishing._live import Parts, build_live

VISITS, STEPS = 3, 15
HALF_AS_MUCH_AGAIN = 0.67  # as a ratio of the peer's to ours
BARE = Parts(("@jupyter-widgets/jupyterlab-manager",), packed=("ipywidgets", "comm"), loaded=("numpy",))


class Download(Result):
    """A row in megabytes."""

    def __str__(self) -> str:
        return super().__str__().replace(" s |", " MB |")


def one_cell(source: str) -> bytes:
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook.metadata.language_info = {"name": "python"}
    return nbformat.writes(notebook).encode()


def first_visit(site: Site, folder: Path, widget: str) -> tuple[float, float]:
    """Megabytes and seconds from opening the link to the first live widget, with nothing cached."""
    with site.student() as profile:
        site.folder, site.sent, start = folder, [], perf_counter()
        page = site.open(profile, "00_start_here.ipynb")
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        page.locator(widget).first.wait_for(state="attached")
        return sum(site.sent) / 1e6, perf_counter() - start


def slider(site: Site, folder: Path) -> float:
    with site.student() as profile:
        site.folder = folder
        page = site.open(profile, "slider.ipynb")
        command(page, "notebook:run-all-cells")
        panel = page.locator(".cardmath-live")
        name = panel.locator("[type=range]").first.get_attribute("name")
        move = dict(moves(panel))[name]
        return median(timed(page, panel.locator(".picture"), move) for _ in range(STEPS))


def live() -> list[Result]:
    with TemporaryDirectory() as scratch:
        ours, bare, home = (Path(scratch, name) for name in ("ours", "bare", "lab"))
        curve = one_cell("from cardmath import widgets\nwidgets.curve()")
        build_live(course() | {"slider.ipynb": curve}, STOCK, ours, RUNTIME)
        one_slider = one_cell("import numpy\nimport ipywidgets\nipywidgets.IntSlider()")
        build_live({"00_start_here.ipynb": one_slider}, None, bare, RUNTIME, BARE)
        with serving(ours) as site:
            visits = [
                (*first_visit(site, ours, ".cardmath-live"), *first_visit(site, bare, ".noUi-handle"))
                for _ in range(VISITS)
            ]
            step, alone = slider(site, ours), not site.outside
        with running_lab(home) as lab, opened(lab, [PEER]) as page:
            command(page, "notebook:run-all-cells")
            local_step = median(peer_step(page, number) for number in range(STEPS))
    size, wait, bare_size, bare_wait = map(median, zip(*visits))
    return [
        Download("in the browser: download", size, bare_size, HALF_AS_MUCH_AGAIN, 0, alone),
        Result("in the browser: first live widget", wait, bare_wait, HALF_AS_MUCH_AGAIN, 0, alone),
        Result("in the browser: a slider, beside local pyplot", step, local_step, 1, 0, alone),
    ]
