"""Widgets for Part I."""

from collections.abc import Iterator
from math import comb, log10

from cardmath import draw, solitaire
from cardmath.core import JOKER, NAMED, Hand, percent
from cardmath.draw import Picture, sentence, shown
from cardmath.solitaire import BUILDS, Estimate, rule_for
from cardmath.widgets._panel import Again, Panel, menu, shuffled, sized_panel, slider, tick


def _deal(hand_size: int, deck: str, again: int) -> Hand:
    """The top of a shuffled deck, so that a larger hand keeps the cards of a smaller one."""
    return tuple(sorted(shuffled(deck, again)[:hand_size]))


def _rules(hand_size: int, deck: str, build: str | None = None, wrap: bool = False) -> Picture:
    return sentence(rule_for(NAMED[deck], build, wrap).statement(hand_size, NAMED[deck]))


def _exact(hand_size: int, deck: str, build: str | None = None, wrap: bool = False) -> Picture:
    stuck = solitaire.no_move_count(hand_size, deck, build=build, wrap=wrap)
    hands = comb(len(NAMED[deck]), hand_size)
    return draw.table(("stuck hands", "of", "probability"), [(stuck, hands, percent(stuck / hands))])


def dealt_hand() -> Panel:
    """A random hand with its legal moves marked."""

    def view(hand_size: int, deck: str, again: int) -> Iterator[Picture]:
        yield _rules(hand_size, deck) + draw.moves(_deal(hand_size, deck, again), deck)

    return sized_panel(view, 8, again=Again("Deal again"))


def trials() -> Panel:
    """Ten simulations of the same question, each with its interval."""

    def view(hand_size: int, deck: str, trials: int, again: int) -> Iterator[Picture]:
        def run(number: int) -> Estimate:
            return solitaire.simulate(hand_size, deck, trials=trials, seed=10 * again + number)

        runs = [run(0)]
        yield shown(runs[0])
        runs += map(run, range(1, 10))
        lows, highs = zip(*(run.interval for run in runs))
        ax = draw.axes("run", "stuck hands, %")
        ax.vlines(range(1, 11), lows, highs)
        ax.plot(range(1, 11), [run.value for run in runs], "o")
        ax.set_xticks(range(1, 11))
        ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.6g}")
        spread = f"{percent(min(run.value for run in runs))} to {percent(max(run.value for run in runs))}"
        yield draw.plot(
            ax, f"That run and nine more, each with its 95 % interval. The estimates go from {spread}."
        )

    sizes = [(f"{10**power:,}", 10**power) for power in range(1, 6)]
    return sized_panel(view, 8, trials=menu("Trials", sizes, value=1000), again=Again("Run again"))


def terms() -> Panel:
    """The sum for the one-suit deck, term by term."""

    def view(hand_size: int) -> Iterator[Picture]:
        sets = [comb(14 - j, j) for j in range(8)]
        each = [
            sum((-1) ** i * comb(j, i) * comb(4 * (j - i), hand_size) for i in range(j + 1)) for j in range(8)
        ]
        products = [a * b for a, b in zip(sets, each)]
        total, hands = sum(products), comb(52, hand_size)
        rows = [row for row in zip(range(8), sets, each, products) if row[-1]]
        caption = f"{total:,} stuck hands of {hands:,}: {percent(total / hands)}"
        if not rows:
            yield sentence(f"Seven values hold only 28 cards, so every term is zero. {caption}")
            return
        yield draw.table(("values used, j", "sets", "hands for each", "product"), rows, caption)
        ax = draw.axes("values used, j", "share of the sum", height=2.2)
        ax.bar(range(8), [product / total for product in products])
        ax.set_ylim(0, 1)
        yield draw.plot(
            ax, f"The terms as shares of their sum. The largest has j = {products.index(max(products))}."
        )

    return Panel(view, hand_size=slider("Hand size", 8, 0, 52))


def chains() -> Panel:
    """A random hand, marked on the deck's chains."""

    def view(hand_size: int, deck: str, again: int) -> Iterator[Picture]:
        hand = _deal(hand_size, deck, again)
        stuck = not solitaire.legal_moves(hand, deck)
        verdict = "No two used piles touch: this hand is stuck." if stuck else "A thick link shows a move."
        jokers = f" Jokers belong to no chain; this hand has {hand.count(JOKER)}." * (
            JOKER in NAMED[deck].counts
        )
        yield (
            _rules(hand_size, deck)
            + draw.chains(deck, hand)
            + sentence(verdict + jokers)
            + _exact(hand_size, deck)
        )

    return sized_panel(view, 8, again=Again("Deal again"))


def curve() -> Panel:
    """The exact probability of no move, for every hand size."""

    def view(hand_size: int, deck: str, build: str, wrap: bool) -> Iterator[Picture]:
        rule = None if build == "usual" else build
        yield _rules(hand_size, deck, rule, wrap) + _exact(hand_size, deck, rule, wrap)
        chances = [float(p) for p in solitaire.no_move_curve(deck, build=rule, wrap=wrap) if p]
        ax = draw.axes("hand size", "probability of no move")
        ax.plot(chances, ".-")
        ax.axvline(hand_size, color="black", linestyle=":")
        ax.set_ylim(-0.03, 1.03)
        ax.locator_params("x", integer=True)
        largest = f"The largest stuck hand has {len(chances) - 1} cards."
        yield draw.plot(
            ax, f"The probability of no move by hand size, with a dotted line at {hand_size}. {largest}"
        )

    return sized_panel(view, 8, build=menu("Build rule", ["usual", *BUILDS]), wrap=tick("King goes on ace"))


def klondike() -> Panel:
    """The probability of a dead Klondike deal, for any tableau and stock."""
    tableau, stock = slider("Tableau", 7, 0, 52), slider("Stock", 8, 0, 45)

    def adjust() -> None:
        stock.max = 52 - tableau.value

    def view(tableau: int, stock: int) -> Iterator[Picture]:
        p = solitaire.klondike_no_move_probability(tableau, stock)
        deals = comb(52, tableau) * comb(52 - tableau, stock)
        odds = (
            f"About one deal in {round(1 / p):,}." if 0 < p < 0.1 else "" if p else "There is always a move."
        )
        rules = sentence(f"{tableau} tableau cards and {stock} reachable stock cards.")
        yield rules + draw.table(
            ("dead deals", "of", "probability"), [(int(p * deals), deals, percent(p))], odds
        )
        chances = [solitaire.klondike_no_move_probability(tableau, s) for s in range(53 - tableau)]
        if powers := [log10(p) for p in chances if p]:
            ax = draw.axes("reachable stock cards", "log₁₀ of the probability")
            ax.plot(powers, ".-")
            ax.axvline(stock, color="black", linestyle=":")
            ax.locator_params("x", integer=True)
            end = f"No deal is dead beyond {len(powers) - 1}."
            yield draw.plot(
                ax, f"The chance of a dead deal by stock size, with a dotted line at {stock}. {end}"
            )

    return Panel(view, adjust, tableau=tableau, stock=stock)
