"""Keeping a submission away from the network and from the instructor's files, with bubblewrap."""

import shutil
import site
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from teachkit.process._session import Session

_ALONE = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
_EMPTY = ["--proc", "/proc", "--dev", "/dev", "--size", str(2**29), "--tmpfs", "/tmp"]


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

    def __init__(self, packages: Iterable[str], private: Iterable[Path]) -> None:
        self._command: list[str] = []
        self.why_not = "bubblewrap (bwrap) is not installed"
        if bwrap := shutil.which("bwrap"):
            self._command, needed = [bwrap, *_ALONE, *_EMPTY], _needed(packages)
            for path in needed:
                self._command += ["--ro-bind", str(path), str(path)]
            for folder in (path.resolve() for path in private if path.is_dir()):
                for path in needed:
                    if path.resolve() in folder.parents:
                        self._command += ["--tmpfs", str(path / folder.relative_to(path.resolve()))]
            self.why_not = self._try()

    def _try(self) -> str:
        with TemporaryDirectory(prefix="cardmath-") as folder:
            try:
                self.start(Path(folder), 1).close()
            except OSError:
                self._command = []
                return "bubblewrap (bwrap) is installed, but cannot start Python on this system"
        return ""

    def start(self, folder: Path, timeout: float) -> Session:
        """A session that can write to `folder` alone."""
        inside = ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        return Session(folder, folder, timeout, [*self._command, *inside] if self._command else [])
