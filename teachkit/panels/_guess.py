"""A guess, which the student meets again beside the answer."""

from collections.abc import Sequence

from teachkit.core import Picture, sentence
from teachkit.panels._controls import Menu, State, Text
from teachkit.panels._panel import Panel

_NONE = "(choose)"
_GUESSES: dict[str, str] = {}  # by question, so that they outlive Run All


class Guess(Panel):
    def __init__(self, question: str, choices: Sequence[object]) -> None:
        self._question = question
        self._answers: list[Panel] = []
        earlier = _GUESSES.get(question, "")
        box = (
            Menu("Your guess", [_NONE, *map(str, choices)], earlier)
            if choices
            else Text("Your guess", earlier, action=self._keep)
        )
        super().__init__(
            self._asked, changed=lambda s, _: self._keep(s), prompt=f"Guess first. {question}", guess=box
        )

    def _keep(self, s: State) -> None:
        _GUESSES[self._question] = s.guess.strip().removeprefix(_NONE)
        for panel in self._answers:
            panel.repaint()

    def _asked(self, s: State) -> Picture:
        mine = _GUESSES.get(self._question)
        noted = f"Noted: {mine}. You will meet it again beside the answer." if mine else ""
        return sentence(noted, reply=True)

    def _settings(self) -> str:
        """A still picture has no prompt to ask the question, and no menu to show the choices."""
        options = getattr(self.controls["guess"], "options", [])[1:]
        return f"{self._prompt} Choose from: {'; '.join(options)}." if options else self._prompt

    def beside(self, answer: object) -> Panel:
        """The question again, with the guess and the answer."""

        def view(s: State) -> Picture:
            mine = _GUESSES.get(self._question)
            guessed = sentence(f"Your guess: {mine}" if mine else "")
            return sentence(self._question) + guessed + sentence(f"The answer: {answer}", reply=True)

        self._answers.append(panel := Panel(view))
        return panel


def guess(question: str, choices: Sequence[object] = ()) -> Guess:
    """Ask for a guess, typed or one of `choices`. Nothing waits for it. `.beside(answer)` shows it again.

    >>> guess("How many sixes?").act("guess", "3").beside(4)
    How many sixes?
    Your guess: 3
    The answer: 4
    """
    return Guess(question, choices)
