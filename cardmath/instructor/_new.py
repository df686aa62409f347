"""`cardmath new`: an instructor's own masters, to start from."""

import secrets
from datetime import date
from pathlib import Path

from cardmath._course import shipped, write_new
from cardmath.core import CardMathError

# The public symmetry homework must keep the versions that its IDs give, though its ordered ones have less
# to do. In a copy everybody counts unordered matchups, and more trumps make up the number of versions.
_EQUALLY_HARD = {
    '"ordered": (False, True)': '"ordered": (False,)',
    '"trumps": range(4, 34)': '"trumps": range(4, 64)',
    "If `hw.ordered` is `False`, the players may change places, as in lesson 07. "
    "If it is `True`, they are told apart, as in lesson 08.": (
        "The players may change places, as in lesson 07."
    ),
}


def new_masters(folder: Path) -> None:
    import nbformat

    if folder.exists() and not folder.is_dir():
        raise CardMathError(f"{folder} is a file. Name a folder for the masters.")
    folder.mkdir(parents=True, exist_ok=True)
    term = f"{date.today():%Y-%m} {secrets.token_hex(2)}"
    for path in sorted((shipped() / "instructor").rglob("[!.]*.ipynb")):
        target = folder / path.name
        if ".ipynb_checkpoints" in path.parts:
            continue
        if target.exists() or target.is_symlink():
            print(f"Kept {target}, which is there already.")
            continue
        notebook = nbformat.read(path, as_version=4)
        notebook.metadata.cardmath.pop("stands_for", None)
        for cell in notebook.cells:
            for old, new in (_EQUALLY_HARD | {'term=""': f'term="{term}"'}).items():
                cell.source = cell.source.replace(old, new)
        write_new(target, (nbformat.writes(notebook) + "\n").encode())
        print(f'Wrote {target}, for the term "{term}".')
    print("Keep this folder from students. Edit a master in JupyterLab, then use `cardmath release`.")
