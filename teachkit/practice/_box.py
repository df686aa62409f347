"""An exercise as a box to type into, for a page that has no code cells."""

from collections.abc import Callable, Sequence

from teachkit.core import Picture
from teachkit.judging import Feedback
from teachkit.panels import Buttons, Panel, State, Text


def answer_box(check: Callable[[str], Feedback], options: Sequence[str] = ()) -> Panel:
    def reply(s: State) -> None:
        feedback = check(s.answer)
        s.reply = (Feedback("unanswered", "") if feedback.status == "unanswered" else feedback).picture

    answer = Buttons("Your answer", options, reply) if options else Text("Your answer", action=reply)
    return Panel(lambda s: s.reply, answer=answer, reply=Picture())
