"""Settings for nbconvert. From the project's folder: jupyter nbconvert --config tools/html_pages.py"""

from pathlib import Path
from typing import Any

from nbformat.v4 import new_notebook, new_raw_cell

from teachkit.pages import plain_page

LESSONS = "[0-9]*.ipynb"


def as_one_raw_cell(notebook: Any, resources: Any) -> tuple[Any, Any]:
    path = Path(resources["metadata"]["path"], f"{resources['metadata']['name']}.ipynb")
    page = plain_page(path, [lesson.name for lesson in path.parent.glob(LESSONS)])
    return new_notebook(cells=[new_raw_cell(page)]), resources


c = get_config()  # noqa: F821  (nbconvert provides it)
c.NbConvertApp.notebooks = [f"notebooks/{LESSONS}"]
c.NbConvertApp.export_format = "markdown"  # which writes a raw cell as it is
c.MarkdownExporter.file_extension = ".html"
c.MarkdownExporter.template_extension = ".md.j2"
c.FilesWriter.build_directory = "site"
c.Exporter.preprocessors = [as_one_raw_cell]
