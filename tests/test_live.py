"""The course in a browser's Python, with every other host out of reach."""

import json
import re
import shutil
import sys
import threading
import zipfile
from ast import literal_eval
from importlib.util import find_spec

import pytest
from driving import drive
from jupyter_lab import CHROMIUM, command
from lessons import LESSONS, ROOT, cells, exercises
from live_site import RUNTIME, course, dice_course, execute, notebook, serving, wait_for
from needs import need
from submissions import Work, read_grades

from cardmath import draw
from cardmath._cli import main
from cardmath._stock import STOCK
from cardmath.core import CardMathError, progress
from teachkit.course import hand_out

# The only cells whose stored text is not compared, each with what it says instead.
NEED_MATPLOTLIB = {"l03-23": "This Python has no matplotlib, so the plot is left out."}
PRACTICE = ROOT / "notebooks/practice.ipynb"
REVISED, REVISION = LESSONS[1].name, "A later edition."

# One kernel serves many notebooks, since it is slow to start. Between them it forgets their names, our
# modules and the practice record. SymPy is again out of reach until a cell's own text imports it.
FORGETTING = """
import os, pathlib, re, sys

class Forgetting:
    held, hidden = {}, False

    def find_spec(self, name, *rest):
        if self.hidden and name == "sympy":
            raise ModuleNotFoundError("No module named 'sympy'", name=name)

    def before_a_cell(self, cell):
        if re.search(r"(?m)^ *(from|import) sympy", cell.raw_cell):
            self.hidden = False
            sys.modules.update(self.held)

    def forget(self, folder):
        self.hidden = True
        for name in list(sys.modules):
            if name.split(".")[0] == "sympy":
                self.held[name] = sys.modules.pop(name)
            elif name.split(".")[0] in ("cardmath", "cardlessons", "teachkit"):
                del sys.modules[name]
        for record in pathlib.Path("/drive").glob("practice-record*"):
            record.unlink()
        os.chdir(f"/drive/{folder}")
        get_ipython().reset(new_session=False)
        return "forgotten"

sys.forgetting = Forgetting()
sys.meta_path.insert(0, sys.forgetting)
get_ipython().events.register("pre_run_cell", sys.forgetting.before_a_cell)
"""


@pytest.fixture(scope="module")
def runtime():
    need(find_spec("jupyterlite_core"), "the live course needs the site extra: uv run --extra site pytest")
    need(RUNTIME.is_dir(), "the live course needs a runtime: npm ci, then python tools/runtime.py")
    return RUNTIME


@pytest.fixture(scope="module")
def self_contained(runtime, tmp_path_factory):
    from teachkit.publishing._live import build_live

    folder = tmp_path_factory.mktemp("self-contained") / "live"
    build_live(course(), STOCK, folder, runtime)
    return folder


@pytest.fixture(scope="module")
def default(runtime, tmp_path_factory):
    """Built later, with no runtime, and with one lesson revised."""
    from teachkit.publishing._live import build_live

    folder = tmp_path_factory.mktemp("default") / "live"
    build_live(revised_course(), STOCK, folder, None)
    return folder


def revised_course():
    revised = json.loads(course()[REVISED])
    revised["cells"][0]["source"] = REVISION
    return course() | {REVISED: json.dumps(revised).encode()}


@pytest.fixture(scope="module")
def served(self_contained):
    need(find_spec("playwright") and CHROMIUM, "the browser tests need Playwright and Chromium")
    with serving(self_contained) as site:
        yield site


@pytest.fixture
def site(served, self_contained):
    served.folder, served.outside = self_contained, []
    yield served
    assert served.outside == []


@pytest.fixture
def student(site):
    with site.student() as profile:
        yield profile


@pytest.fixture(scope="module")
def first_page(served, self_contained):
    served.folder = self_contained
    with served.student() as profile:
        page = served.open(profile, "homework/solitaire.ipynb")
        start = "import cardmath, importlib.util\ncardmath.solitaire.simulate(8, trials=10)\n"
        fetched = execute(page, f"{start}importlib.util.find_spec('sympy') is not None")
        assert fetched == "False", "SymPy was fetched unasked"
        assert execute(page, f"exec({FORGETTING!r}, {{'get_ipython': get_ipython}})") == ""
        assert served.outside == []
        yield page


@pytest.fixture
def load(first_page, site):
    """Put one of the site's notebooks in the page that is open, with a kernel that is as good as new."""

    def load(name):
        first_page.evaluate(
            """async name => jupyterapp.shell.currentWidget.model
                .fromJSON(await (await fetch(`../files/${name}`)).json())""",
            name,
        )
        folder = name.rpartition("/")[0]
        assert execute(first_page, f"__import__('sys').forgetting.forget({folder!r})") == "'forgotten'"
        return first_page

    return load


def expect(locator):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect(locator)


def run_all(page):
    command(page, "notebook:run-all-cells")
    return [cell for cell in notebook(page)["cells"] if cell["cell_type"] == "code"]


def text(cell):
    """A cell's outputs as a reader is left with them, after any progress bar has been overwritten."""
    parts = []
    for output in cell["outputs"]:
        assert output["output_type"] != "error" and output.get("name") != "stderr", output
        parts.append("".join(output.get("text") or output["data"].get("text/plain", "")))
    lines = [line.split("\r")[-1].rstrip() for part in parts for line in part.split("\n")]
    return "\n".join(filter(None, lines))


def panels(page):
    return page.locator(".jp-Notebook .cardmath-live")


def write(page, cell_id, source):
    page.evaluate(
        """([id, source]) => [...jupyterapp.shell.currentWidget.model.cells]
            .find(cell => cell.id === id).sharedModel.setSource(source)""",
        [cell_id, source],
    )


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.browser
@pytest.mark.parametrize("path", [*LESSONS, PRACTICE], ids=lambda path: path.stem)
def test_a_notebook_gives_its_stored_text_and_its_widgets_and_solutions_work(load, path):
    page, stored = load(path.name), cells(path, "code")
    command(page, "notebook:clear-all-cell-outputs")
    assert not any(cell.get("outputs") for cell in notebook(page)["cells"])
    expected = {cell.id: NEED_MATPLOTLIB.get(cell.id) or text(cell) for cell in stored}
    assert {cell["id"]: text(cell) for cell in run_all(page)} == expected
    expect(panels(page)).to_have_count(str(stored).count("A still picture"))
    for panel in panels(page).all():
        panel.evaluate("e => e.scrollIntoView()")
        expect(panel).to_be_visible()
        drive(panel)
    for _, line, solution in exercises(path):
        assert "'right'" in execute(page, f"{solution}\n{line}\n".rstrip() + ".status"), solution


def test_the_cells_that_are_left_out_are_those_that_plot_and_each_fetches_matplotlib():
    code = [cell for path in LESSONS for cell in cells(path, "code")]
    plotting = [cell for cell in code if re.search(r"matplotlib|draw\.(axes|plot)\(", cell.source)]
    assert {cell.id for cell in plotting} == set(NEED_MATPLOTLIB)
    assert all(re.search(r"^\s*(from|import) matplotlib", cell.source, re.M) for cell in plotting)


@pytest.mark.browser
def test_a_long_cell_shows_progress_while_it_runs(load):
    page = load(PRACTICE.name)
    write(page, "practice-01", "from cardmath import solitaire\nsolitaire.simulate(8, trials=20_000_000)")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".jp-OutputArea").first).to_contain_text(re.compile(r"Dealing: +[1-9]\d?%"))
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    assert "No module named 'sympy'" in execute(page, "__import__('sympy')")


@pytest.mark.browser
@pytest.mark.parametrize("name, wrong", [("solitaire", "q1"), ("symmetry", "q5")])
def test_a_homework_is_answered_downloaded_and_graded(load, name, wrong, tmp_path):
    need(find_spec("json_repair"), "the instructor extra is not installed: uv run --extra instructor pytest")
    work = Work(name, "aa11").write(wrong, f"{wrong} = 1")
    page = load(f"homework/{name}.ipynb")
    for cell, before in zip(work.cells, notebook(page)["cells"], strict=True):
        if (source := "".join(cell["source"])) != before["source"]:
            write(page, cell["id"], source)
    assert all(text(cell) for cell in run_all(page) if cell["id"].endswith("-test"))
    command(page, "docmanager:save")
    page.get_by_role("menuitem", name="File", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "in/browser.ipynb")
    Work(name, "bb22").save(tmp_path / "in/perfect.ipynb")

    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "grades.csv")]) == 0
    grades = read_grades(tmp_path / "grades.csv")
    ours, perfect = grades["browser.ipynb"], grades["perfect.ipynb"]
    assert perfect["score"] == perfect["max_score"] and float(perfect[wrong]) > 0
    marks = {column: mark for column, mark in perfect.items() if re.fullmatch(r"q\d+", column)}
    assert {column: ours[column] for column in marks} == marks | {wrong: "0"}
    assert float(ours["score"]) == float(perfect["score"]) - float(perfect[wrong])
    assert (ours["student_id"], ours["note"]) == ("aa11", perfect["note"])


@pytest.mark.browser
def test_a_lecturers_own_exercise_widget_and_drill_work(site, student, runtime, tmp_path):
    folder = dice_course(tmp_path / "dice")
    assert main(["site", str(tmp_path / "www"), "--course", str(folder), "--runtime", str(runtime)]) == 0
    site.folder = tmp_path / "www/live"
    assert (site.folder / "files/art/a die.png").is_file()
    page = site.open(student, "20_throws.ipynb")
    assert [text(cell) for cell in run_all(page)][0] == "Right."
    expect(panels(page)).to_have_count(2)
    widget, drill = panels(page).all()
    widget.get_by_role("slider").press("ArrowRight")
    expect(widget).to_contain_text("36 ways")
    expect(drill).to_contain_text("How many throws have 3 dice?")
    drill.get_by_role("textbox").fill("216")
    drill.get_by_role("textbox").press("Enter")
    expect(drill).to_contain_text("Right")


@pytest.mark.browser
def test_work_and_the_practice_record_survive_a_reload_and_a_new_edition(
    site, student, runtime, tmp_path, monkeypatch
):
    from teachkit.publishing._live import build_live, pack_stock

    def solve_one_more(page):
        """How many problems the record holds afterwards."""
        run_all(page)
        panels(page).get_by_role("button", name="Show the solution").click()
        expect(panels(page)).to_contain_text("The answer is")
        record = json.loads(literal_eval(execute(page, "open('practice-record.json').read()")))
        return sum(topic["seen"] for topic in record["topics"].values())

    page = site.open(student, PRACTICE.name)
    page.locator(".jp-CodeCell .cm-content").press("Control+End")
    page.keyboard.type("  # my own note")
    assert solve_one_more(page) == 1
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty", timeout=30_000)  # saved unasked
    page.reload()
    wait_for(page, PRACTICE.name)
    expect(page.locator(".jp-CodeCell")).to_contain_text("# my own note")
    assert solve_one_more(page) == 2
    page.close()

    def pack_revised(stock, folder):
        with zipfile.ZipFile(wheel := pack_stock(stock, folder), "a") as archive:
            archive.comment = REVISION.encode()
        return wheel

    monkeypatch.setattr("teachkit.publishing._live.pack_stock", pack_revised)
    site.folder = tmp_path / "later"
    build_live(revised_course(), STOCK, site.folder, runtime)
    page = site.open(student, PRACTICE.name)
    expect(page.locator(".jp-CodeCell")).to_contain_text("# my own note")
    assert solve_one_more(page) == 3
    command(page, "docmanager:open", path=REVISED, kernelPreference={"shouldStart": False})
    expect(page.get_by_text(REVISION).first).to_be_attached()


@pytest.mark.browser
def test_the_site_holds_no_master_and_nothing_of_the_instructors(self_contained):
    files = contents(self_contained)
    settings = {"jupyter-lite.ipynb", "lab/jupyter-lite.ipynb"}
    notebooks = {name for name in files if name.endswith(".ipynb")} - settings
    assert notebooks == {f"files/{name}" for name in course() if name.endswith(".ipynb")}
    (wheel,) = self_contained.rglob("cardmath*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert {"cardmath/_notebooks/course.toml", "cardlessons/decks.py", "teachkit/homework.py"} < set(packed)
    assert not [name for name in packed if re.match("teachkit/(cli|marks|masters|running|publishing)", name)]
    assert not [name for name in packed if name.endswith((".ipynb", "_cli.py")) or "/." in name]
    assert not [name for name in files | packed if "instructor" in name]
    marked = [name for name, content in (files | packed).items() if b"BEGIN SOLUTION" in content]
    assert marked == ["teachkit/course/_handout.py"]  # which refuses a master by these words


@pytest.mark.browser
def test_the_two_builds_differ_only_in_the_runtime(self_contained, default):
    ours, theirs = contents(self_contained), contents(default)
    assert set(theirs) == {name for name in ours if not name.startswith("static/pyodide/")} != set(ours)
    listings = {"api/contents/all.json", "api/contents/homework/all.json"}  # which hold the time of building
    different = {name for name in theirs if theirs[name] != ours[name]}
    assert different - listings == {"jupyter-lite.json", f"files/{REVISED}"}
    config = json.loads(ours["jupyter-lite.json"])
    (kernel,) = config["jupyter-config-data"]["litePluginSettings"].values()
    assert kernel.pop("pyodideUrl").startswith("./") and config == json.loads(theirs["jupyter-lite.json"])


@pytest.mark.browser
@pytest.mark.parametrize(
    "left_out, message",
    [
        (["numpy-*"], r"no wheel of numpy\. .*pip download --pre .*_wasm32 --dest \S+ numpy$"),
        (["micropip-*"], r"no wheel of micropip\. .*pip download --pre .* micropip$"),
        (["*.whl"], r"no wheel of numpy or micropip\. .* numpy micropip$"),
        (["*.wasm"], "is not Pyodide .* no pyodide.asm.wasm"),
    ],
)
def test_an_incomplete_runtime_is_refused_before_anything_is_built(runtime, left_out, message, tmp_path):
    from teachkit.publishing import build_site

    folder = shutil.copytree(runtime, tmp_path / "runtime", ignore=shutil.ignore_patterns(*left_out))
    with pytest.raises(CardMathError, match=message):
        build_site(hand_out(STOCK.course), STOCK, tmp_path / "site", folder, [])
    assert not (tmp_path / "site").exists()


def test_a_progress_bar_starts_no_thread(monkeypatch, capsys):
    started = []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    with progress("Dealing", 2) as advance:
        advance(2)
    assert not started and "2 of 2" in "".join(capsys.readouterr())


def test_axes_say_how_to_get_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(CardMathError, match="put `import matplotlib` in this cell"):
        draw.axes("cards", "hands")
