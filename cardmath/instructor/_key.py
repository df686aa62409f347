"""The answer key for one ID."""

from cardmath import homework
from cardmath._exercises.judging import Function
from cardmath._report import Layout


def answer_key(student_id: str) -> str:
    tables = []
    for name in homework._ASSIGNMENTS:
        hw = homework.start(name, student_id)
        settings = ", ".join(f"{setting}={getattr(hw, setting)!r}" for setting in hw._CHOICES)
        keys = {question: make() for question, make in hw._keys().items()}
        rows = [
            (q, "a function; see the master" if isinstance(k, Function) else k.truth) for q, k in keys.items()
        ]
        title = f"{name}, for {hw._id or 'no ID (the practice version)'}: {settings}"
        tables.append(Layout(title, ("question", "answer"), rows).text())
    return "\n\n".join(tables)
