"""The widgets of lesson 01."""

from cardmath import solitaire
from cardmath.core import percent
from cardmath.draw import Picture, Series, chart, shown
from cardmath.widgets._controls import Button, Menu, State
from cardmath.widgets._decks import size_and_deck
from cardmath.widgets._panel import Panel

__all__ = ["trials"]


def trials() -> Panel:
    """Ten simulations of the same question, each with its interval.

    >>> "nine more" in trials().picture.text
    True
    """

    def view(s: State) -> Picture:
        trials = int(s.trials.replace(",", ""))
        runs = [
            solitaire.simulate(s.hand_size, s.deck, trials=trials, seed=10 * s.again + n) for n in range(10)
        ]
        lows, highs = zip(*(run.interval for run in runs))
        values = [run.value for run in runs]
        series = [
            Series("interval", range(1, 11), lows, "ranges", highs),
            Series("estimate", range(1, 11), values, "dots"),
        ]
        spread = f"The estimates go from {percent(min(values))} to {percent(max(values))}."
        words = f"That run and nine more, each with its 95 % interval. {spread}"
        return shown(runs[0]) + chart(series, "run", "stuck hands", words, percent=True)

    sizes = Menu("Trials", [f"{10**power:,}" for power in range(1, 6)], "1,000")
    return Panel(view, **size_and_deck(8), trials=sizes, again=Button("Run again"))
