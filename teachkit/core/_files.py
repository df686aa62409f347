"""Writing files without ever leaving half of one."""

from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """Replace the file in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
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
