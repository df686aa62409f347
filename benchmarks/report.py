"""One row of the benchmark's table."""

from typing import NamedTuple

HEADER = "| work | cardmath | peer | ratio | must reach | aim | verdict |\n|---|---|---|---|---|---|---|"


class Result(NamedTuple):
    work: str
    ours: float  # seconds
    theirs: float
    must: float  # the least ratio, theirs / ours, that passes; 0 if none is required
    aim: float  # 0 if there is none
    agree: bool

    @property
    def passed(self) -> bool:
        return self.agree and self.theirs / self.ours >= self.must

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        verdict = "aim met" if ratio >= self.aim > 0 else "passed"
        verdict = verdict if self.passed else "TOO SLOW" if self.agree else "ANSWERS DIFFER"
        times = [f"{s:.3g} s" if s >= 1 else f"{s * 1000:.3g} ms" for s in (self.ours, self.theirs)]
        ratios = [f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×"]
        ratios += [f"{target:,}×" if target else "–" for target in (self.must, self.aim)]
        return f"| {' | '.join([self.work, *times, *ratios, verdict])} |"
