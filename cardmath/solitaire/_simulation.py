"""Estimating the probability of no move by dealing hands."""

from dataclasses import dataclass, field
from math import sqrt

from cardmath.core import Deck, Layout, Report, as_deck, hand_size_in, percent, progress, whole
from cardmath.solitaire._rules import Build, rule_for

Z = 1.959963984540054  # 95 % of a normal distribution lies within this many standard deviations

# Effort is counted in cards dealt from a small deck, which take a few nanoseconds each.
LONG_RUN = 150_000_000
LONGEST_RUN = 15_000_000_000


@dataclass(frozen=True, repr=False)
class Estimate(Report):
    """The outcome of a simulation: `hits` stuck hands in `trials` deals."""

    hits: int
    trials: int
    _rules: str = field(default="", compare=False)

    @property
    def value(self) -> float:
        """The share of the deals that were stuck."""
        return self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95 % interval, which has a width even when there are no hits."""
        hits, misses, n = self.hits, self.trials - self.hits, self.trials
        centre = (hits + Z**2 / 2) / (n + Z**2)
        radius = Z * sqrt(hits * misses / n + Z**2 / 4) / (n + Z**2)
        return (centre - radius if hits else 0.0, centre + radius if misses else 1.0)

    def _layout(self) -> Layout:
        row = (self.trials, self.hits, percent(self.value), " to ".join(map(percent, self.interval)))
        return Layout(self._rules, ("deals", "stuck", "estimate", "95 % interval"), [row])


def simulate(
    hand_size: int = 8,
    deck: Deck | str = "standard",
    *,
    build: Build = None,
    wrap: bool = False,
    trials: int = 1_000_000,
    seed: int | None = None,
) -> Estimate:
    """Deal `trials` random hands and count those with no move.

    A seed repeats its deals under one version of NumPy. Another version may deal differently.

    >>> estimate = simulate(8, trials=200_000, seed=1)
    >>> round(estimate.value, 2)
    0.1
    >>> low, high = estimate.interval
    >>> round(high - low, 3)
    0.003
    """
    from cardmath.solitaire._dealing import Dealer

    deck = as_deck(deck)
    size = hand_size_in(deck, hand_size)
    rule = rule_for(deck, build, wrap)
    dealer = Dealer(deck, size, rule, None if seed is None else whole(seed, "seed"))
    why = " (more would take minutes; no_move_probability is exact and quick)"
    trials = whole(trials, "trials", 1, LONGEST_RUN // dealer.effort, why)
    hits = 0
    with progress("Dealing", trials, shown=trials * dealer.effort >= LONG_RUN) as advance:
        for done in range(0, trials, dealer.BLOCK):
            block = min(dealer.BLOCK, trials - done)
            hits += dealer.count_stuck(block)
            advance(block)
    return Estimate(hits, trials, rule.statement(size, deck))
