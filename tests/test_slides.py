"""Every slide of every deck, measured in Chromium at 1280 by 720."""

import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

import nbformat
import pytest
from jupyter_lab import CHROMIUM
from live_site import dice_course
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from needs import need

from cardmath import draw
from cardmath._stock import STOCK
from teachkit.course import hand_out, read_course

pytestmark = pytest.mark.browser

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
SMALLEST_TEXT = 24  # pixels, apart from a formula's indices and the labels inside a drawing
SMALLEST_DRAWING = 1  # against its size in the notebook

MEASURE = """() => Reveal.getSlides().map((slide) => {
  const {h, v} = Reveal.getIndices(slide);
  Reveal.slide(h, v);
  const room = (slide.querySelector(".room") ?? slide).getBoundingClientRect();
  const all = [...slide.querySelectorAll(".content *, .cover *")].filter((e) => e.getClientRects().length);
  const outside = (e, area) => {
    const box = e.getBoundingClientRect();
    return box.left < area.left - 2 || box.right > area.right + 2
      || box.top < area.top - 2 || box.bottom > area.bottom + 2;
  };
  const screen = {left: 0, top: 0, right: 1280, bottom: 720};
  const written = all.filter((e) => e.textContent.trim() && !e.parentNode.closest("math"));
  const images = [...slide.querySelectorAll("img")];
  return {
    place: [h, v ?? 0], title: slide.querySelector("h1, h2").textContent, text: slide.textContent,
    shown: all.length,
    clipped: [...all.filter((e) => outside(e, room)),
              ...[...slide.querySelectorAll(".room, h2, footer")].filter((e) => outside(e, screen))].length,
    size: Math.min(99, ...written.map((e) => parseFloat(getComputedStyle(e).fontSize) * e.currentCSSZoom)),
    scales: images.map((e) => e.getBoundingClientRect().width / e.getAttribute("width")),
    links: [...slide.querySelectorAll("a")].map((e) => e.getAttribute("href")),
  };
})"""


def awkward_course(folder):
    table = draw.table(["number"], [[f"row{i}."] for i in range(40)])
    cells = [
        new_markdown_cell("# Awkward\n\n## Long things\n\n```python\n# no heading\n```"),
        new_code_cell("import unseen"),
        new_code_cell("\n".join(f"line{i} = 0" for i in range(50))),
        new_code_cell("draw.table()", outputs=[new_output("display_data", {"text/html": table.html})]),
        new_code_cell("print(tag)", outputs=[new_output("stream", text="<b>printed</b>")]),
        new_markdown_cell("**1. Try.** How many?"),
        new_markdown_cell("<details><summary>Hint</summary>\n\nA nudge.\n\n</details>"),
        new_markdown_cell("<details><summary>Solution</summary>\n\nSeventeen.\n\n</details>"),
    ]
    nbformat.write(new_notebook(cells=cells), dice_course(folder) / "awkward.ipynb")
    with (folder / "course.toml").open("a", encoding="utf-8") as contents:
        contents.write('[[part]]\ntitle = "More"\nlessons = ["awkward"]')
    return read_course(folder)


@pytest.fixture(scope="module")
def slides_of(tmp_path_factory):
    need(find_spec("sphinx_revealjs"), "the site extra is not installed")
    need(CHROMIUM and find_spec("playwright"), "Chromium or Playwright is not installed")
    from playwright.sync_api import sync_playwright

    from teachkit.publishing._slides import build_slides

    root = tmp_path_factory.mktemp("slides")
    for course in (STOCK.course, awkward_course(root / "dice")):
        build_slides(hand_out(course), root / "course" / "slides")
    shutil.copytree(root / "dice/art", root / "course/live/files/art")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root))
    Thread(target=server.serve_forever, daemon=True).start()
    home, faults = f"http://127.0.0.1:{server.server_port}/course/slides/", []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def measure(name):
        faults.clear()
        page.goto(f"{home}{name}.html")
        page.wait_for_selector(".reveal.ready")
        slides = page.evaluate(MEASURE)
        assert faults == []
        return slides

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.route(lambda url: not url.startswith(home.removesuffix("slides/")), refuse)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("response", lambda response: response.status < 400 or faults.append(response.url))
        yield measure
        browser.close()
    server.shutdown()
    server.server_close()


def unreadable(slides):
    return [
        (slide["place"], slide["title"], slide["clipped"], slide["size"], slide["scales"])
        for slide in slides
        if slide["clipped"]
        or not slide["shown"]
        or slide["size"] < SMALLEST_TEXT
        or any(scale < SMALLEST_DRAWING for scale in slide["scales"])
    ]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_deck_is_whole_and_can_be_read(slides_of, lesson):
    from teachkit.publishing._still import still_cells

    slides, cells = slides_of(lesson.stem), still_cells(nbformat.read(lesson, as_version=4).cells)
    assert unreadable(slides) == []
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    drawings = sum(data.get("text/html", "").count("<img") for data in outputs)
    assert sum(len(slide["scales"]) for slide in slides) == drawings
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert set(re.findall(r"^## ([^$`*\n]+)$", prose, re.M)) <= {slide["title"] for slide in slides}
    assert [slide["text"] for slide in slides if re.search(r"\$|\\[a-z]{3}|\*\*[A-Z]", slide["text"])] == []
    decks = {f"{path.stem}.html" for path in LESSONS}
    links = {link for slide in slides for link in slide["links"]} - decks - {f"../{lesson.stem}.html"}
    assert [link for link in links if not link.startswith(("https://", "../live/lab/index.html?"))] == []


def test_a_lesson_saved_in_jupyterlab_makes_a_deck(slides_of):
    slides = slides_of("two dice é")
    assert slides[0]["title"] == "two dice é" and not any(slide["clipped"] for slide in slides)
    assert sum(len(slide["scales"]) for slide in slides) == 3
    assert {"../live/files/rolls.csv", "20_throws.html"} < {link for s in slides for link in s["links"]}


def test_long_things_are_split_and_answers_wait_below_the_question(slides_of):
    slides = slides_of("awkward")
    assert unreadable(slides) == []
    text = "".join(slide["text"] for slide in slides)
    assert re.findall(r"line(\d+)", text) == [str(i) for i in range(50)]
    assert re.findall(r"row(\d+)", text) == [str(i) for i in range(40)]
    assert all("number" in slide["text"] for slide in slides if "row" in slide["text"])
    assert "# no heading" in text and "<b>printed</b>" in text
    assert "unseen" not in text and "draw.table" not in text
    question, hint, solution = slides[-3:]
    assert question["text"].endswith("How many?↓ Hint · Solution")
    assert [hint["place"], solution["place"]] == [[question["place"][0], 1], [question["place"][0], 2]]
    assert solution["text"] == "Long things · SolutionSeventeen."
