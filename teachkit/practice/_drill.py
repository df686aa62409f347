"""The drill: a diagnosis, a hint, the worked solution, and then a fresh problem of the same kind."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from teachkit.core import Part, Picture, paragraphs, sentence, table
from teachkit.judging import Choice, as_text, judge
from teachkit.panels import Button, Buttons, Menu, Panel, State, Text
from teachkit.practice._problem import Topic
from teachkit.practice._record import MASTERED, Record


class Drill:
    def __init__(self, topics: list[Topic], choose_lessons: bool) -> None:
        self._topics = {topic.name: topic for topic in topics}
        self._lessons = list(dict.fromkeys(topic.lesson for topic in topics))  # in the course's order
        self._record = Record(Path.cwd())
        controls: dict[str, Any] = {}
        if choose_lessons:
            begun = [topic.lesson for topic in topics if self._record[topic.name].seen]
            furthest = (begun or self._lessons[:3])[-1]
            controls["first"] = Menu("From lesson", self._lessons)
            controls["last"] = Menu("to lesson", self._from_first, furthest)
        self._pose(self._record.next_topic(self._among(State(**{k: c.value for k, c in controls.items()}))))
        self.panel = Panel(
            self._view,
            changed=self._changed,
            prompt="Type a number or a calculation, like 47,008 or 3/8 or 12.5 % or C(13,2)*3.",
            **controls,
            answer=Text(self._asking, action=self._answer),
            choice=Buttons(
                lambda s: "Your answer" if self._options else "", lambda s: self._options, self._choose
            ),
            steps=Button(lambda s: "A step at a time" if self._has_steps else "", self._go_by_steps),
            solution=Button(lambda s: "" if self._done else "Show the solution", self._give_up),
            next=Button(lambda s: "Next problem", self._next),
        )

    def _from_first(self, s: State) -> list[int]:
        return self._lessons[self._lessons.index(s.first) :]

    def _among(self, s: State) -> list[str]:
        lessons = self._lessons
        if hasattr(s, "first"):
            lessons = self._from_first(s)
            lessons = lessons[: lessons.index(s.last) + 1] if s.last in lessons else lessons[:1]
        return [name for name, topic in self._topics.items() if topic.lesson in lessons]

    def _pose(self, topic: str) -> None:
        self._topic, self._problem = topic, self._topics[topic].problem(self._record[topic].seen)
        self._reply, self._wrong, self._done, self._noted = "", 0, False, False
        self._step: int | None = None  # how many steps are done, if it is being taken a step at a time

    @property
    def _has_steps(self) -> bool:
        return bool(self._problem.steps) and self._step is None and not self._done

    @property
    def _options(self) -> Sequence[Any]:
        key = self._problem.key
        return key.options if isinstance(key, Choice) and not self._done else ()

    def _asking(self, s: State) -> str:
        if self._options:
            return ""
        return "Then press Enter" if self._done else "Your answer"

    def _choose(self, s: State) -> None:
        if self._options:
            s.answer = s.choice
            self._answer(s)

    def _note(self, right: bool) -> None:
        """Only the first try at a problem counts."""
        if not self._noted:
            self._record.note(self._topic, right)
            self._noted = True

    def _answer(self, s: State) -> None:
        if self._done:
            return self._next(s)
        steps = self._problem.steps[self._step :] if self._step is not None else []
        feedback = judge(steps[0].key, s.answer) if steps else self._problem.check(s.answer)
        self._reply = "Not answered yet." if feedback.status == "unanswered" else repr(feedback)
        if feedback and steps:
            self._step, s.answer = (self._step or 0) + 1, ""
        elif feedback:
            self._note(True)
            self._done, s.answer = True, ""
        elif feedback.status in ("mistake", "wrong"):
            self._note(False)
            self._wrong += 1

    def _go_by_steps(self, s: State) -> None:
        if self._has_steps:
            self._step, self._reply, s.answer = 0, "", ""

    def _give_up(self, s: State) -> None:
        if not self._done:
            self._note(False)
            self._done, self._wrong, s.answer = True, self._wrong + 1, ""
            self._reply = (
                f"The answer is {as_text(self._problem.answer)}. The next problem is of the same kind."
            )

    def _next(self, s: State) -> None:
        """Passing over a problem counts as missing it, but goes on to another kind."""
        self._note(False)
        among, s.answer = self._among(s), ""
        others = [topic for topic in among if topic != self._topic] or among
        self._pose(self._topic if self._wrong and self._topic in among else self._record.next_topic(others))

    def _changed(self, s: State, name: str) -> None:
        if name in ("first", "last") and self._topic not in self._among(s):
            self._pose(self._record.next_topic(self._among(s)))

    def _view(self, s: State) -> Picture:
        problem, topic = self._problem, self._topics[self._topic]
        picture = sentence(f"Lesson {topic.lesson:02} · {topic.title}") + problem.shown()
        if self._step is not None:
            picture += self._working(len(problem.steps) if self._done else self._step)
        picture += sentence(self._reply, reply=True)
        if self._done:
            picture += paragraphs(problem.solution)
        elif self._wrong > 1:
            picture += sentence(f"Hint: {problem.hint}")
        return picture + Picture((Part("", "<hr>"),)) + self._standing(self._among(s))

    def _working(self, done: int) -> Picture:
        steps = self._problem.steps
        rows = [(step.question, as_text(step.key.truth)) for step in steps[:done]]
        now = (
            f"Step {done + 1} of {len(steps)}: {steps[done].question}"
            if steps[done:]
            else "Now give the answer."
        )
        return (table(("step", "result"), rows) if rows else Picture()) + sentence("" if self._done else now)

    def _standing(self, topics: list[str]) -> Picture:
        streaks = {self._topics[topic].title: min(self._record[topic].streak, MASTERED) for topic in topics}
        mastered = [title for title, streak in streaks.items() if streak == MASTERED]
        others = [
            f"{title} ({streak} of {MASTERED})" for title, streak in streaks.items() if streak < MASTERED
        ]
        rule = (
            f"Mastered ({MASTERED} right at the first try, in a row): {'; '.join(mastered) or 'nothing yet'}."
        )
        return (
            sentence(rule)
            + sentence(f"To go: {'; '.join(others)}." if others else "")
            + sentence(self._record.trouble)
        )
