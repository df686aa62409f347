"""Homework as students might hand it in."""

import copy
import json

from lessons import ROOT


class Work:
    """The student version with an ID and, unless `solved` is false, the master's answers."""

    def __init__(self, name, student_id, solved=True):
        self.name = name
        self.notebook, master = (
            json.loads((ROOT / "notebooks" / folder / f"{name}.ipynb").read_text(encoding="utf-8"))
            for folder in ("homework", "instructor")
        )
        self.cells = self.notebook["cells"]
        for cell, solution in zip(self.cells, master["cells"]):
            if solved and cell["metadata"].get("nbgrader", {}).get("solution"):
                cell["source"] = solution["source"]
        self.write("id", f"student_id = {student_id!r}")

    def cell(self, name):
        return next(cell for cell in self.cells if cell["id"] == f"{self.name}-{name}")

    def write(self, name, source):
        self.cell(name)["source"] = source
        return self

    def add(self, after, source, kind="code"):
        cell = {"cell_type": kind, "id": f"added{len(self.cells)}", "metadata": {}, "source": source}
        self.cells.insert(self.cells.index(self.cell(after)) + 1, cell)
        return self

    def delete(self, *names):
        for name in names:
            self.cells.remove(self.cell(name))
        return self

    def duplicate(self, name, source=None):
        twin = copy.deepcopy(self.cell(name)) | {"id": f"twin{len(self.cells)}"}
        self.cells.insert(
            self.cells.index(self.cell(name)) + 1, twin | ({"source": source} if source else {})
        )
        return self

    def reverse(self):
        self.cells.reverse()
        return self

    def without_metadata(self):
        for cell in self.cells:
            cell["metadata"] = {}
        return self

    def text(self):
        return json.dumps(self.notebook, indent=1, ensure_ascii=False)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.text(), encoding="utf-8")
