"""What was handed in: the files of a folder or an archive, and what their names say of who sent them.

An archive is read in memory, one entry at a time. Nothing is ever unpacked onto the disk.
"""

import io
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from teachkit.core import CardMathError
from teachkit.running import LARGEST_FILE

MOST_ENTRIES = 10_000
LARGEST_ARCHIVE = 2_000_000_000  # unpacked, with the students' own archives
LARGEST_MODULE = 1_000_000

_CLUTTER = {".ipynb_checkpoints", "__MACOSX", "__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"}
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)
_MOODLE = re.compile(r"([^/]*_(\d+)_assignsubmission_(?:file|onlinetext)_?/?)(.*)")
_CANVAS = re.compile(r"([^_/]*(_LATE)?_(\d+)_(?:(\d+)_|(?=text\.html)))(.*)")
_ANONYMOUS = re.compile(r"((LATE_)?(anon_[A-Za-z0-9]+)_(\d+)_)(.*)")


class Sender(NamedTuple):
    """What a platform's file name says."""

    number: str = ""  # Canvas's user ID, or Moodle's participant
    late: bool = False
    sequence: int = 0  # Canvas numbers the files as they arrive
    prefix: str = ""  # a file sent back under this prefix reaches the student
    original: str = ""


def sender_of(file: str) -> Sender:
    parts = file.split("/")
    for rest in ("/".join(parts[start:]) for start in range(len(parts))):  # it may have been unpacked
        if match := _MOODLE.match(rest):
            return Sender(match[2], prefix=match[1], original=match[3])
        if match := _ANONYMOUS.match(rest) or _CANVAS.match(rest):
            return Sender(match[3], bool(match[2]), int(match[4] or 0), match[1], match[5])
    return Sender(original=file)


class Upload(NamedTuple):
    file: str
    modified: str
    read: Callable[[], bytes]  # raises OSError or CardMathError


class Uploads:
    """Every file in a folder or archive, or one notebook. `ignore` picks out files of the instructor's."""

    def __init__(self, source: Path, ignore: Callable[[Path], bool]) -> None:
        self._entries = self._size = 0
        self._alone = source.is_file() and not _is_archive(source.name) and not zipfile.is_zipfile(source)
        if source.is_dir():
            found = [upload for upload in _folder(source) if not ignore(source / upload.file)]
        elif self._alone:
            found = [_on_disk(path, source.parent) for path in [source, *sorted(source.parent.glob("*.py"))]]
        elif source.is_file():
            try:
                archive = zipfile.ZipFile(source)
                found = self._listed(archive, source.name, "", partial(_entry, archive))
            except _BAD_ARCHIVE as error:
                raise CardMathError(f"{source} cannot be opened ({error}). Download it again.") from None
        else:
            raise CardMathError(f"There is no folder, zip or notebook called {source}.")
        depth = 1 if source.is_dir() else 0  # a folder may hold the platform's own zip
        opened = [each for upload in found for each in self._opened(upload, depth + 1)]
        opened.sort(key=lambda upload: upload.file)
        homes = Counter(_home(upload.file) for upload in opened if not upload.file.endswith(".py"))
        if homes[""] > 1:  # several students' files lie loose, so nobody can tell whose a module is
            del homes[""]
        self._modules = [
            u for u in opened if u.file.endswith(".py") and (self._alone or _home(u.file) in homes)
        ]
        self._files = (
            found[:1] if self._alone else [upload for upload in opened if upload not in self._modules]
        )
        if not self._files:
            raise CardMathError(f"{source} holds no files to grade.")

    def __iter__(self) -> Iterator[Upload]:
        """A Python file is passed over if it came with something else."""
        return iter(self._files)

    def modules_for(self, upload: Upload, notebook: bytes) -> dict[str, bytes]:
        """The Python files that came with this one, by the names under which they can be imported."""
        home, found = _home(upload.file), {}
        theirs = [u for u in self._modules if _home(u.file) == home and u is not upload]
        for module in sorted(theirs, key=lambda module: sender_of(module.file).sequence):
            name = PurePosixPath(sender_of(module.file).original).stem
            name = re.sub(r"-\d+$", "", name)  # Canvas numbers a name that it has seen before
            if name.isidentifier() and (not self._alone or name.encode() in notebook):
                if len(content := module.read()) > LARGEST_MODULE:
                    raise CardMathError(f"{name}.py is larger than {LARGEST_MODULE // 10**6} MB")
                found[f"{name}.py"] = content
        return found

    def _listed(
        self, archive: zipfile.ZipFile, name: str, prefix: str, read: Callable[[zipfile.ZipInfo], bytes]
    ) -> list[Upload]:
        entries = archive.infolist()
        count, size = self._entries + len(entries), self._size + sum(entry.file_size for entry in entries)
        if count > MOST_ENTRIES or size > LARGEST_ARCHIVE:
            raise CardMathError(
                f"{name} is too large: it makes {count:,} entries and {size // 10**6:,} MB unpacked, "
                f"and the limits are {MOST_ENTRIES:,} and {LARGEST_ARCHIVE // 10**6:,} MB"
            )
        self._entries, self._size = count, size
        seen: dict[str, Upload] = {}
        for entry in entries:
            file = prefix + "/".join(part for part in re.split(r"[/\\]", entry.filename) if part.strip("."))
            while file in seen:  # an archive may hold one name twice
                file += " (again)"
            if not entry.is_dir() and not _is_clutter(file):
                modified = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*entry.date_time)
                seen[file] = Upload(file, modified, partial(read, entry))
        return list(seen.values())

    def _opened(self, upload: Upload, depth: int) -> list[Upload]:
        """The upload itself; or, if it is an archive, its files. One that is refused says why when read."""
        if not _is_archive(upload.file):
            return [upload]
        try:
            if not depth:
                raise CardMathError("archives are nested too deep: only a student's own zip is opened")
            with _zip_in(upload) as archive:
                listed = self._listed(archive, "the archive", f"{upload.file}/", partial(_reread, upload))
            deeper = 0 if sender_of(upload.file).number else depth - 1
            return [each for inner in listed for each in self._opened(inner, deeper)] or [upload]
        except (CardMathError, OSError, *_BAD_ARCHIVE) as error:
            return [upload._replace(read=partial(_refuse, f"not opened: {error}"))]


def _zip_in(upload: Upload) -> zipfile.ZipFile:
    if len(data := upload.read()) > LARGEST_FILE:
        raise CardMathError(f"an archive inside another may be {LARGEST_FILE // 10**6} MB at most")
    return zipfile.ZipFile(io.BytesIO(data))


def _reread(outer: Upload, entry: zipfile.ZipInfo) -> bytes:
    """An inner archive is opened again for each of its files, so that only one is in memory at a time."""
    with _zip_in(outer) as archive:
        return _entry(archive, entry)


def _entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as stream:
            return stream.read(LARGEST_FILE + 1)
    except _BAD_ARCHIVE:
        raise CardMathError("not marked: the archive's entry is damaged or needs a password") from None


def _refuse(reason: str) -> bytes:
    raise CardMathError(reason)


def _is_archive(file: str) -> bool:
    return file.lower().endswith(".zip")


def _is_clutter(file: str) -> bool:
    return any(part in _CLUTTER or part.startswith("._") for part in file.split("/"))


def _home(file: str) -> str:
    """What files that were handed in together share: their sender, or else their folder."""
    return sender_of(file).number or file.rpartition("/")[0]


def _on_disk(path: Path, folder: Path) -> Upload:
    def read() -> bytes:
        if path.is_symlink() and not path.is_file():
            raise CardMathError(
                "not a notebook: it is a broken link or a link to a folder; copy the files in"
            )
        if path.exists() and not path.is_file():
            next(os.scandir(path), None)  # says why a folder could not be listed
        with path.open("rb") as stream:
            return stream.read(LARGEST_FILE + 1)

    modified = datetime.fromtimestamp(path.stat().st_mtime).isoformat() if os.access(path, os.F_OK) else ""
    return Upload(
        os.fsencode(path.relative_to(folder).as_posix()).decode("utf-8", "backslashreplace"), modified, read
    )


def _folder(folder: Path) -> Iterator[Upload]:
    """Every file, and every folder that cannot be listed."""
    failures: list[OSError] = []
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        found += [Path(parent, name) for name in names + [f for f in folders if Path(parent, f).is_symlink()]]
    uploads = (_on_disk(path, folder) for path in [*found, *(Path(error.filename) for error in failures)])
    return (upload for upload in uploads if not _is_clutter(upload.file))
