"""The reference page, the layers, and the two lists of dependencies."""

import doctest
import importlib
import re
import tomllib

import pytest
from lessons import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")


def test_the_examples_in_the_reference():
    examples = doctest.DocTestParser().get_doctest(REFERENCE.replace("```", ""), {}, "reference.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 20 and not failed


@pytest.mark.parametrize(
    "part",
    ["", ".solitaire", ".symmetry", ".showdown", ".draw", ".widgets", ".homework", ".judging", ".instructor"],
)
def test_every_public_name_is_documented(part):
    module = importlib.import_module(f"cardmath{part}")
    for name in module.__all__:
        assert getattr(module, name).__doc__ and re.search(rf"[`.]{name}\b", REFERENCE), name


def layer(name):
    teaching = (
        "widgets",
        "_exercises",
        "homework",
        "judging",
        "instructor",
        "_cli",
        "_course",
        "check",
        "__init__",
        "__main__",
    )
    return 2 if name in teaching else 1 if name == "draw" else 0


def test_imports_point_one_way():
    for path in (ROOT / "cardmath").rglob("*.py"):
        own = layer(path.relative_to(ROOT / "cardmath").parts[0].removesuffix(".py"))
        source = path.read_text(encoding="utf-8")
        for dotted, plain in re.findall(r"from cardmath(?:\.(\w+)| import (.*))", source):
            assert all(layer(name) <= own for name in [dotted, *plain.split(", ")]), path
        assert own == 2 or not re.search(r"(from|import) (IPython|ipywidgets)", source), path


def test_conda_gets_the_same_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = project["project"]["dependencies"] + project["dependency-groups"]["dev"]
    listed = re.findall(
        r"- (\S+)", (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    )
    assert set(wanted) <= set(listed)
