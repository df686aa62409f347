"""Measure cardmath beside its peers. Fails if an answer differs or a required ratio is missed."""

import argparse
import platform

import mathematics
from report import HEADER

PARTS = {"counting": mathematics.counting, "showdowns": mathematics.showdowns}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    results = [result for name in parser.parse_args().only or PARTS for result in PARTS[name]()]
    print(HEADER, *results, sep="\n")
    return 0 if all(result.passed for result in results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
