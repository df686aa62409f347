"""Finding the shipped notebooks, and handing out copies without ever losing a student's work."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

FIRST_LESSON = "00_start_here.ipynb"


def shipped() -> Path:
    """The notebooks folder: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "_notebooks" if (package / "_notebooks").is_dir() else package.parent / "notebooks"


def course_files() -> list[Path]:
    """What a student gets, by its place in their folder."""
    paths = [*sorted(shipped().glob("*.ipynb")), *sorted(shipped().glob("homework/*.ipynb"))]
    return [path.relative_to(shipped()) for path in paths]


def course_around(folder: Path) -> Path | None:
    """The student's copy of the course that this folder is, or lies in."""
    lessons = [name for name in course_files() if len(name.parts) == 1]
    for place in (folder, *folder.parents):
        if place != shipped() and sum((place / name).exists() for name in lessons) >= 3:
            return place
    return None


class Copied(NamedTuple):
    added: list[Path]
    same: list[Path]
    different: list[Path]
    replaced: dict[Path, Path]  # and the name under which the student's own was kept


def copy_course(folder: Path, update: bool = False) -> Copied:
    """Add what `folder` lacks. A file that differs stays, or with `update` moves aside for the new one."""
    result = Copied([], [], [], {})
    for name in course_files():
        target, content = folder / name, (shipped() / name).read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        if not _is_taken(target):
            write_new(target, content)
            result.added.append(name)
        elif target.is_file() and target.read_bytes() == content:
            result.same.append(name)
        elif update:
            names = (target.with_stem(f"{target.stem}-old{number}") for number in count(1))
            kept = target.rename(next(path for path in names if not _is_taken(path)))
            write_new(target, content)
            result.replaced[name] = kept.relative_to(folder)
        else:
            result.different.append(name)
    return result


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def write_new(target: Path, content: bytes) -> None:
    file = target.open("xb")  # fails rather than overwrite
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # half a notebook would be kept for ever as the student's own
        raise
