"""The lessons in a real JupyterLab, in a window 1024 pixels wide."""

from importlib.util import find_spec

import pytest
from jupyter_lab import CHROMIUM, command, running_lab, wait_for_kernel
from lessons import LESSONS, cells
from needs import need

from cardmath import solitaire

# For each widget of each lesson: the controls to set, and what it must then show.
DRIVES = {
    "00": [({"Hand size": 1}, "this hand is stuck")],
    "01": [
        ({"Deck": "euchre", "Hand size": 1}, "euchre deck"),
        ({"Trials": "100", "Hand size": 1}, "96.30 % to 100 %"),
    ],
    "02": [({"Hand size": 5}, "558,240 stuck hands"), ({"Deck": "one-suit"}, "2.058 %")],
    "03": [({"Deck": "one-suit"}, "2.058 %")],
    "04": [({"Stock": 24}, "89,367,495,137,280")],
    "05": [({"Suited": True}, "AKs is a class of 4 hands"), ({"Hand": "Qs Qd"}, "Orbit 6 × stabiliser 4")],
    "06": [({"Hand size": 5}, "134,459 classes")],
    "07": [({"Cycle type": "two swaps", "Subcase": "one spade"}, "507")],
    "08": [({"First hand": "offsuit", "Second hand": "offsuit"}, "22,464")],
    "09": [({"Players": 9}, "61,269,027,424,433,772,515")],
    "10": [({"First hand": "AsAh", "Second hand": "KsKh"}, "1,410,336"), ({"First hand": "AA"}, "85.20 %")],
}

CLIPPED = """() => [...document.querySelectorAll(
    '.jp-Notebook :is(.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown, mjx-container[display])')]
    .filter(e => e.offsetParent && e.scrollWidth > e.clientWidth + 2).map(e => e.innerText.slice(0, 80))"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    need(find_spec("playwright"), "the browser tests need Playwright: pip install playwright")
    need(CHROMIUM, "the browser tests need Chromium: put it on PATH, or set CARDMATH_CHROMIUM")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def expect(locator):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect(locator)


def panels(page):
    return page.locator(".jp-Notebook .widget-vbox")


def control(panel, label):
    return panel.locator(f".widget-box > *:has(label:text-is('{label}'), span:text-is('{label}'))").last


def set_control(panel, label, value):
    """Sliders are moved from the keyboard."""
    box = control(panel, label)
    if value is True:
        box.locator("input").check()
    elif isinstance(value, int):
        steps = value - int(box.locator(".widget-readout").inner_text())
        for step in range(abs(steps), 0, -1):
            box.locator(".noUi-handle").press("ArrowRight" if steps > 0 else "ArrowLeft")
            expect(box.locator(".widget-readout")).to_have_text(
                str(value - (step - 1) * (1 if steps > 0 else -1))
            )
    elif box.locator("select").count():
        box.locator("select").select_option(value=value)
    else:
        box.locator("input").fill(value)
        box.locator("input").press("Enter")


def assert_pictures_show(page, least):
    pictures = page.locator(".jp-Notebook .jp-OutputArea img")
    expect(pictures.nth(least - 1)).to_be_attached()
    shown = pictures.evaluate_all(
        "all => Promise.all(all.map(e => e.decode().then(() => e.alt && e.width > 30)))"
    )
    assert all(shown)
    assert not page.locator(".jp-OutputArea").filter(has_text="model not found").count()
    assert page.evaluate(CLIPPED) == []


def test_lab_opens_on_the_first_lesson_and_wants_its_token(lab):
    with lab.open() as page:
        expect(page.locator(".jp-Notebook h1")).to_contain_text("Start here")
    stranger = lab.browser.new_page()
    assert stranger.request.get(f"{lab.url}/api/contents").status == 403
    stranger.close()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_before_and_after_running(lab, path):
    stored = sum(str(cell.outputs).count("<img") for cell in cells(path, "code"))
    with lab.open(path.name) as page:
        assert not page.evaluate(
            "[...jupyterapp.shell.currentWidget.model.cells].some(c => c.trusted && c.outputs?.length)"
        )
        expect(page.locator(".jp-Notebook h2").last).to_contain_text("What you learned")
        expect(page.locator(".jp-RenderedMarkdown mjx-container").first).to_be_attached()
        expect(page.locator(".jp-RenderedMarkdown:visible").filter(has_text="$")).to_have_count(0)
        assert not page.locator("mjx-merror").count()
        assert_pictures_show(page, stored)

        command(page, "notebook:run-all-cells")
        drives = DRIVES[path.stem[:2]]
        expect(panels(page)).to_have_count(len(drives))
        assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
        assert_pictures_show(page, stored)
        for panel, (settings, result) in zip(panels(page).all(), drives):
            expect(panel).not_to_contain_text(result)
            for label, value in settings.items():
                set_control(panel, label, value)
            expect(panel).to_contain_text(result)
            assert all(
                text.strip() for text in panel.locator(".widget-box > :not(.widget-html)").all_inner_texts()
            )


def test_two_widgets_keep_apart_survive_a_reload_and_follow_a_fast_drag(lab):
    (lab.folder / "mine.ipynb").write_bytes(LESSONS[2].read_bytes())
    with lab.open("mine.ipynb") as page:
        command(page, "notebook:run-all-cells")
        terms, chains = panels(page).nth(0), panels(page).nth(1)
        set_control(terms, "Hand size", 5)
        expect(terms).to_contain_text("558,240")
        expect(chains).to_contain_text("76,806,714")

        command(page, "docmanager:save")
        page.reload()
        wait_for_kernel(page)
        expect(terms).to_contain_text("558,240")
        set_control(chains, "Deck", "one-suit")
        expect(chains).to_contain_text("2.058 %")
        expect(terms).to_contain_text("558,240")

        handle = terms.locator(".noUi-handle")
        handle.hover()
        track = terms.locator(".noUi-base").bounding_box()
        terms.evaluate(
            "e => { window.paints = 0; new MutationObserver(() => window.paints++)"
            ".observe(e.querySelector('.widget-html-content'), {childList: true}) }"
        )
        page.mouse.down()
        for size in [*range(5, 29), *range(28, 0, -1), *range(1, 14)]:
            page.mouse.move(track["x"] + track["width"] * size / 52, track["y"] + track["height"] / 2)
        page.mouse.up()
        final = f"{solitaire.no_move_count(13, 'one-suit'):,} stuck hands"
        expect(terms).to_contain_text(final)
        wait_for_kernel(page)
        painted = page.evaluate("window.paints")
        page.wait_for_timeout(1500)
        expect(terms).to_contain_text(final)
        assert page.evaluate("window.paints") <= painted + 2  # nothing was queued behind the drag


def test_a_wrong_answer_and_then_a_right_one(lab):
    (lab.folder / "answers.ipynb").write_bytes(LESSONS[0].read_bytes())
    with lab.open("answers.ipynb") as page:
        command(page, "notebook:run-all-cells")
        cell = page.locator(".jp-CodeCell").filter(has_text="five-card-hands")
        for answer, feedback in [("52 * 51 * 50 * 49 * 48", "in the order dealt"), ('"2,598,960"', "Right.")]:
            cell.locator(".cm-content").click()
            cell.locator(".cm-content").fill(f'check("five-card-hands", {answer})')
            page.keyboard.press("Shift+Enter")
            expect(cell.locator(".jp-OutputArea")).to_contain_text(feedback)
