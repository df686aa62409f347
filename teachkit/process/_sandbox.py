"""Keeping a submission away from the network and from the instructor's files, with bubblewrap."""

import shutil
import site
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from teachkit.core import CardMathError
from teachkit.process._session import Session

_ALONE = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
_EMPTY = ["--proc", "/proc", "--dev", "/dev"]
_REMEDY = (
    "On Ubuntu 24.04, AppArmor forbids it until an administrator gives bwrap a profile that allows `userns`. "
    "To run the students' code with your own rights instead, add --no-sandbox."
)


def _needed(packages: Iterable[str]) -> list[Path]:
    """The system's programs and libraries, this Python, and its packages. Nothing else is to be seen."""
    python = Path(sys.executable)
    roots = {Path("/"), Path("/usr"), Path(sys.prefix), Path(sys.base_prefix), python.resolve().parents[1]}
    while python.is_symlink():
        python = python.parent / python.readlink()
        roots.add(python.parents[1])
    paths = {root / part for root in roots for part in ("bin", "lib", "lib64", "pyvenv.cfg")}
    paths |= {Path("/etc", name) for name in ("alternatives", "fonts", "ld.so.cache", "localtime")}
    paths |= {Path("/usr/share/fonts"), *map(Path, site.getsitepackages())}
    paths |= {Path(str(spec.origin)).parent for spec in map(find_spec, packages) if spec}
    paths |= {Path(site.getusersitepackages())} if site.ENABLE_USER_SITE else set()
    return sorted(path for path in paths if path.exists())


class Sandbox:
    """`packages` are shown wherever they lie. `private` folders are hidden, even among what Python needs."""

    def __init__(self, packages: Iterable[str], private: Iterable[Path], wanted: bool = True) -> None:
        """Raises CardMathError if bubblewrap is installed but does not work."""
        self._bwrap = shutil.which("bwrap") if wanted else None
        self.why_not = (
            "" if self._bwrap else "bubblewrap (bwrap) is not installed" if wanted else "--no-sandbox"
        )
        self._mounts: list[str] = []
        needed = _needed(packages) if self._bwrap else []
        for path in needed:
            self._mounts += ["--ro-bind", str(path), str(path)]
        for folder in (path.resolve() for path in private if path.is_dir()):
            for path in needed:
                if path.resolve() in folder.parents:
                    self._mounts += ["--tmpfs", str(path / folder.relative_to(path.resolve()))]
        with TemporaryDirectory(prefix="cardmath-") as scratch:
            try:
                self.start(Path(scratch), 1).close()
            except OSError as error:
                Session(Path(scratch), Path(scratch), 1).close()  # raises if the fault is not bubblewrap's
                raise CardMathError(
                    f"bubblewrap is installed, but does not work. {error}. {_REMEDY}"
                ) from None

    def start(self, folder: Path, timeout: float) -> Session:
        """A session that can write to `folder` alone. Its /tmp lies in there too."""
        if not self._bwrap:
            return Session(folder, folder, timeout)
        (folder / ".tmp").mkdir()
        empty = [*_EMPTY, "--bind", str(folder / ".tmp"), "/tmp"]
        inside = ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        return Session(folder, folder, timeout, [self._bwrap, *_ALONE, *empty, *self._mounts, *inside])
