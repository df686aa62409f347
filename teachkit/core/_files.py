"""Writing files without ever leaving half of one."""

from pathlib import Path
from secrets import token_hex


def replace_file(path: Path, content: bytes, unless_changed_from: bytes | None = None) -> bool:
    """Replace the file in one step, and say whether it was done."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{token_hex(4)}.part")
    try:
        draft.write_bytes(content)
        if unless_changed_from is not None and path.read_bytes() != unless_changed_from:
            return False
        draft.replace(path)
        return True
    finally:
        draft.unlink(missing_ok=True)


def is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def write_new(target: Path, content: bytes) -> None:
    """Fails rather than overwrite."""
    target.parent.mkdir(parents=True, exist_ok=True)
    file = target.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # half a notebook would be kept for ever as the student's own
        raise
