"""Getting the cells out of a submitted file, however it was saved or damaged."""

import codecs
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardmath._errors import CardMathError

LARGEST_FILE = 100_000_000

_CELL_START = re.compile(r'\{\s*"(?:attachments|cell_type|id)"\s*:')


def read_cells(path: Path) -> tuple[list[dict[str, Any]], bool]:
    """The cells as JSON gives them, and whether the file was whole. A damaged one gives what is left."""
    text, decoder = _text(path).strip(), json.JSONDecoder(strict=False)
    try:
        notebook = decoder.raw_decode(text)[0]
    except (ValueError, RecursionError):
        pass
    else:
        if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
            raise CardMathError("not a notebook")
        return [cell for cell in notebook["cells"] if isinstance(cell, dict)], True
    if not text.startswith("{"):
        raise CardMathError("not a notebook" if text else "empty file")
    cells = []
    for start in _CELL_START.finditer(text):
        with suppress(ValueError, RecursionError):
            cells.append(decoder.raw_decode(text, start.start())[0])
    return [cell for cell in cells if "cell_type" in cell], False


def _text(path: Path) -> str:
    if not path.is_file():
        raise CardMathError("not a notebook: it is a broken link or a link to a folder; copy the files in")
    if path.stat().st_size > LARGEST_FILE:
        raise CardMathError(f"the file is larger than {LARGEST_FILE // 10**6} MB; clear its outputs")
    data = path.read_bytes()
    if data.startswith(b"PK") and path.suffix.lower() in (".zip", ".ipynb", ""):
        raise CardMathError("not a notebook: it is a zip archive; unpack it into the folder")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return codecs.getincrementaldecoder("utf-8-sig")().decode(data)  # allows a cut in mid-character
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def source_of(cell: dict[str, Any]) -> str:
    source = cell.get("source", "")
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return text.encode("utf-8", "replace").decode().replace("\r\n", "\n")
