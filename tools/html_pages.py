"""Settings for nbconvert. From the project's folder: jupyter nbconvert --config tools/html_pages.py"""

import re
from typing import Any

from nbconvert.preprocessors import Preprocessor


class LinkPages(Preprocessor):
    """Point the links between lessons at the HTML pages."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"\[([^]]*)\]\((?:homework/\w+|practice)\.ipynb\)", r"\1", cell.source
            )  # these get no page
            cell.source = re.sub(r"\]\((\w+)\.ipynb\)", r"](\1.html)", cell.source)
        return cell, resources


c = get_config()  # noqa: F821  (nbconvert provides it)
c.NbConvertApp.notebooks = ["notebooks/[0-9]*.ipynb"]
c.NbConvertApp.export_format = "html"
c.FilesWriter.build_directory = "site"
c.Exporter.preprocessors = [LinkPages(enabled=True)]
