"""Finding the shipped notebooks, and handing out copies without touching a student's work."""

from pathlib import Path
from typing import NamedTuple

FIRST_LESSON = "00_start_here.ipynb"


def shipped() -> Path:
    """The notebooks folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "_notebooks" if (package / "_notebooks").is_dir() else package.parent / "notebooks"


class Copied(NamedTuple):
    added: list[Path]
    same: list[Path]
    different: list[Path]


def copy_course(folder: Path) -> Copied:
    """Add the lessons and homework that `folder` lacks. Whatever is there already stays as it is."""
    result, source = Copied([], [], []), shipped()
    for path in [*sorted(source.glob("*.ipynb")), *sorted(source.glob("homework/*.ipynb"))]:
        name, content = path.relative_to(source), path.read_bytes()
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() or target.is_symlink():
            same = target.is_file() and target.read_bytes() == content
            (result.same if same else result.different).append(name)
        else:
            write_new(target, content)
            result.added.append(name)
    return result


def write_new(target: Path, content: bytes) -> None:
    file = target.open("xb")  # fails rather than overwrite
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # half a notebook would be kept for ever as the student's own
        raise
