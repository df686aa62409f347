"""How far a student has come: three dots for each topic, in a row for each lesson."""

from html import escape
from itertools import groupby

from teachkit.core import Part, Picture, sentence
from teachkit.practice._problem import Topic
from teachkit.practice._record import MASTERED, Record

_DOT = "display:inline-block;width:11px;height:11px;margin-right:2px;border:1px solid #777;border-radius:50%"


def progress_picture(topics: list[Topic], record: Record) -> Picture:
    streaks = {topic.name: min(record[topic.name].streak, MASTERED) for topic in topics}
    lessons = [list(same) for _, same in groupby(topics, key=lambda topic: topic.lesson)]
    rows = []
    for same in lessons:
        dots = "".join(_dots(topic, streaks[topic.name], titled=len(lessons) == 1) for topic in same)
        number = f"<b>{same[0].lesson:02}</b>" if len(lessons) > 1 else ""
        rows.append(f'<div style="display:flex;flex-wrap:wrap;gap:2px 12px">{number}{dots}</div>')
    layout = "display:block" if len(lessons) == 1 else "columns:19em"
    mastered = [topic.title for topic in topics if streaks[topic.name] == MASTERED]
    rule = f"A topic takes {MASTERED} right in a row, each at the first try."
    return sentence(f"Mastered: {len(mastered)} of {len(topics)}. {rule}") + Picture(
        (Part("; ".join(mastered), f'<div style="{layout}">{"".join(rows)}</div>'),)
    )


def _dots(topic: Topic, streak: int, titled: bool) -> str:
    color = "#2e9e4f" if streak == MASTERED else "#3b82d6"
    fills = [color] * streak + ["transparent"] * (MASTERED - streak)
    dots = "".join(f'<span style="{_DOT};background-color:{fill}"></span>' for fill in fills)
    title = escape(topic.title) if titled else ""
    said = escape(f"{topic.title}: {streak} of {MASTERED}")
    return f'<span role="img" aria-label="{said}" title="{said}">{dots} {title}</span>'
