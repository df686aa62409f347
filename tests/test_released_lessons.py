"""Students' copies of each release's lessons, on today's package."""

import contextlib
import io

import pytest
from lessons import assert_the_solutions_pass, cells
from submissions import FORMAT1, FORMAT2

RELEASED = [path for folder in (FORMAT1, FORMAT2) for path in sorted(folder.glob("lessons/[0-9]*.ipynb"))]


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_lesson_prints_what_it_printed_and_its_solutions_pass(path):
    namespace = {}
    for cell in cells(path, "code"):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell.source, namespace)
        stored = "".join(output.get("text", "") for output in cell.outputs)
        assert (
            printed.getvalue() == stored or "%|" in stored
        )  # a progress bar goes elsewhere without a kernel
    assert_the_solutions_pass(path, namespace)
