"""The `cardmath` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

from cardmath._course import FIRST_LESSON, copy_course, course_around
from cardmath.core import CardMathError, counted, whole

_FOR_JUPYTER = "Other options, such as --port=8890, go to JupyterLab."
_FLAGS = ("--no-browser", "--allow-root", "--debug", "-y")  # JupyterLab's common options that take no value
_EXTRAS = {
    "instructor": ("nbgrader", "json_repair", "latex2mathml", "nh3"),
    "site": ("furo", "jupyterlite_pyodide_kernel", "myst_nb"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"cardmath: {message} (see {self.prog} --help)\n")


def _path(typed: str) -> Path:
    return Path(typed).expanduser()


def _listed(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def _parser() -> _Parser:
    parser = _Parser(prog="cardmath", description="A short course on counting, in Jupyter notebooks.")
    parser.add_argument("--version", action="version", version=f"cardmath {version('cardmath')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, job, note in [
        (
            "lab",
            "copy the course and open it in JupyterLab",
            _FOR_JUPYTER,
        ),
        ("copy", "copy the course, keeping your own files", None),
    ]:
        command = commands.add_parser(name, help=job, description=job, epilog=note, allow_abbrev=False)
        command.add_argument(
            "folder",
            nargs="?",
            type=_path,
            metavar="DIR",
            help="default: the course that you are in, or my-course",
        )
        command.add_argument(
            "--update", action="store_true", help="replace what differs, keeping yours beside it as NAME-old1"
        )
    job = "mark homework (this runs the students' code)"
    grade = commands.add_parser("grade", help=job, description=job)
    grade.add_argument("folder", type=_path, metavar="FOLDER_ZIP_OR_FILE")
    grade.add_argument("--gradebook", type=_path, metavar="EXPORT", help="from Canvas or Moodle, or a roster")
    grade.add_argument("--column", metavar="NAME", help="the gradebook's column to fill")
    grade.add_argument("--out", type=_path, default="grades.csv", metavar="FILE", help="default: grades.csv")
    grade.add_argument("--timeout", type=int, default=30, metavar="SECONDS", help="for one cell; default: 30")
    jobs = min(os.cpu_count() or 1, 4)
    grade.add_argument(
        "--jobs", type=int, default=jobs, metavar="N", help=f"files at a time; default: {jobs}"
    )
    job = "print the homework answers for one student"
    key = commands.add_parser("key", help=job, description=job)
    key.add_argument("student_id", metavar="ID")
    for command in (grade, key):
        command.add_argument(
            "--masters", type=_path, metavar="DIR", help="your own masters; default: the two public homeworks"
        )
    job = "mark the written answers, in JupyterLab"
    mark = commands.add_parser("mark", help=job, description=job, epilog=_FOR_JUPYTER, allow_abbrev=False)
    mark.add_argument("folder", type=_path, metavar="GRADES", help="the grade file")
    job = "write homework masters of your own, to edit"
    commands.add_parser("new", help=job, description=job).add_argument("folder", type=_path, metavar="DIR")
    job = "try a master, and write the notebook that students get"
    release = commands.add_parser("release", help=job, description=job)
    release.add_argument("master", type=_path, metavar="MASTER")
    release.add_argument("--out", type=_path, required=True, metavar="FILE")
    job = "write printable versions of a quiz, and their key"
    quiz = commands.add_parser("quiz", help=job, description=job)
    quiz.add_argument("--lessons", type=_listed, default=[], metavar="1,2,3", help="choose topics from these")
    quiz.add_argument("--topics", type=_listed, default=[], metavar="A,B", help="ask each of these")
    quiz.add_argument("--versions", type=int, default=4, metavar="N", help="default: 4")
    quiz.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    quiz.add_argument("--out", type=_path, default="quiz", metavar="DIR", help="default: quiz")
    job = "write the course as a web site, to read and to run"
    site = commands.add_parser("site", help=job, description=job)
    site.add_argument("folder", type=_path, metavar="DIR")
    site.add_argument("--runtime", type=_path, metavar="FOLDER", help="a copy of Pyodide to put in the site")
    site.add_argument(
        "--homework",
        type=_path,
        action="append",
        default=[],
        metavar="FILE",
        help="a released homework to add",
    )
    return parser


def _copy(folder: Path, update: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise CardMathError(f"{folder} is a file. Name a folder for the course.")
    added, same, different, replaced = copy_course(folder, update)
    print(f"{folder}: added {counted(len(added), 'notebook')}, kept {len(same) + len(different)}.")
    for name, kept in replaced.items():
        print(f"  {name.as_posix()} is new, and yours is now {kept.as_posix()}")
    if different:
        print("These differ from the shipped ones, and were kept as they are:")
        print(*(f"  {name.as_posix()}" for name in different), sep="\n")
        print("For fresh ones, add --update: it will rename yours, and keep them beside the new ones.")


def _lab(folder: Path, notebook: str, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    sys.stdout.flush()
    os.chdir(folder)
    sys.argv = ["jupyter-lab"]
    LabApp.launch_instance(
        [f"--ServerApp.root_dir={Path.cwd()}", f"--LabApp.default_url=/lab/tree/{quote(notebook)}", *options]
    )


def _need_the_extra(command: str, extra: str = "instructor") -> None:
    if not all(map(find_spec, _EXTRAS[extra])):
        raise CardMathError(
            f"{command} needs the {extra} extra. In the project's folder, run "
            f'`uv run --extra {extra} cardmath {command} ...` or `pip install ".[{extra}]"`.'
        )


def _run(args: argparse.Namespace, options: list[str]) -> None:
    """The instructor's tools are imported only by their own commands."""
    if args.command == "key":
        from cardmath.instructor._keys import answer_key

        print(answer_key(args.student_id, args.masters))
    elif args.command == "new":
        from cardmath.instructor._new import new_masters

        new_masters(args.folder)
    elif args.command == "quiz":
        from cardmath.instructor._quiz import write_quiz

        write_quiz(args.lessons, args.topics, args.versions, args.seed, args.out)
    elif args.command == "site":
        _need_the_extra("site", "site")
        from cardmath.instructor.site import build_site

        build_site(args.folder, args.runtime, args.homework)
    elif args.command == "release":
        _need_the_extra("release")
        from cardmath.instructor._release import release

        release(args.master, args.out)
    elif args.command == "grade":
        _need_the_extra("grade")
        from cardmath.instructor._batch import grade

        timeout, jobs = whole(args.timeout, "--timeout", 1, 86_400), whole(args.jobs, "--jobs", 1)
        grade(args.folder, args.out, args.masters, args.gradebook, args.column, timeout, jobs)
    elif args.command == "mark":
        _need_the_extra("mark")
        from cardmath.instructor._marking_page import marking_notebook

        notebook = marking_notebook(args.folder)
        _lab(notebook.parent, notebook.name, options)
    else:
        folder = args.folder or course_around(Path.cwd()) or Path("my-course")
        _copy(folder, args.update)
        if args.command == "lab":
            _lab(folder, FIRST_LESSON, options)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may not fit the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    parser, words = _parser(), list(sys.argv[1:] if argv is None else argv)
    args, options = parser.parse_known_args(words)
    if options and args.command not in ("lab", "mark"):
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    for option, word in zip(words, words[1:]):
        ambiguous = (
            option in options and option.startswith("-") and "=" not in option and option not in _FLAGS
        )
        if ambiguous and word not in options and _path(word) == args.folder:
            parser.error(
                f"{word} could be the folder or the value of {option}. Write {option}={word}, or DIR first"
            )
    try:
        _run(args, options)
    except (CardMathError, OSError) as error:
        print(f"cardmath: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("cardmath: interrupted.", file=sys.stderr)
        return 130
    return 0
