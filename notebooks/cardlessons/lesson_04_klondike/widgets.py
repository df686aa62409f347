"""The widgets of lesson 04."""

from functools import cache
from math import comb, log10
from random import Random

from cardlessons.decks import shuffled
from cardmath import draw, solitaire
from cardmath.core import Card, counted, parse_cards, percent, spell
from cardmath.draw import Picture, Series, chart, sentence, svg
from teachkit.panels import Button, Panel, Slider, State, Tick

__all__ = ["opening", "klondike"]

Move = tuple[Card, Card | None]  # a card and its target; an ace needs none

_COLUMN, _TOP, _STOCK = 62, 24, 204


def opening() -> Panel:
    """The opening of a game of Klondike, in which to look for a move.

    >>> "stock cards receive nothing" in opening().act("click", "6♦").act("click", "7♣").picture.text
    True
    """

    def view(s: State) -> Picture:
        return _layout(s) + sentence(s.reply, reply=True)

    def changed(s: State, name: str) -> None:
        s.picked = s.played = None
        s.reply = ""
        if name == "claim":
            s.reply = _about_claim(_moves(s))
        elif name in ("again", "hard"):
            _deal(s, at_most_one_move=name == "hard")

    tableau, reachable = parse_cards("6s Jd 2s 9h Kd 4d 6c"), parse_cards("7s 2h Jh 6d Kc 4h 7c 9d")
    rest = [card for card in shuffled("standard", 0) if card not in tableau + reachable]
    stock = [card for i, top in enumerate(reachable) for card in (rest[2 * i], rest[2 * i + 1], top)]
    return Panel(
        view,
        click=_click,
        changed=changed,
        prompt="Click a card, and then the card that it goes on. An ace needs only one click.",
        claim=Button("There is no move"),
        again=Button("Deal again"),
        hard=Button("Deal a hard one"),
        draw_one=Tick("Draw one at a time"),
        tableau=list(tableau),
        stock=stock,
        random=Random(1),
        picked=None,
        played=None,
        reply="",
    )


def _reachable(s: State) -> list[Card]:
    return list(s.stock if s.draw_one else s.stock[2::3])


def _fits(card: Card, target: Card) -> bool:
    return target.value == card.value + 1 and target.color != card.color


def _moves(s: State) -> list[Move]:
    cards = s.tableau + _reachable(s)
    aces: list[Move] = [(card, None) for card in cards if card.value == 1]
    return aces + [(card, target) for card in cards for target in s.tableau if _fits(card, target)]


def _deal(s: State, at_most_one_move: bool) -> None:
    """A hard deal has at most one move when drawing three."""
    while True:
        cards = shuffled("standard", s.random.getrandbits(32))
        s.tableau, s.stock = cards[:7], cards[7:31]
        if not at_most_one_move or len(_moves(State(tableau=s.tableau, stock=s.stock, draw_one=False))) <= 1:
            return


def _click(s: State, what: str) -> None:
    card = next((card for card in s.tableau + s.stock if str(card) == what), None)
    picked, s.picked, s.played = s.picked, None, None
    if card is None or card == picked:
        s.reply = "Choose a card to move."
    elif picked:
        s.reply = _objection(picked, card, s.tableau)
        if not s.reply:
            s.played, s.reply = (picked, card), f"Yes: {picked} goes on {card}. This deal is not dead."
    elif card not in s.tableau + _reachable(s):
        s.reply = f"{card} is covered. Drawing three, you reach only the top card of each three."
    elif card.value == 1:
        s.played, s.reply = (card, None), f"Yes: {card} is an ace, and is set aside. This deal is not dead."
    else:
        s.picked, s.reply = card, f"You hold {card}. Where does it go?"


def _objection(card: Card, target: Card, tableau: list[Card]) -> str:
    if target not in tableau:
        return f"No: {target} is in the stock, and stock cards receive nothing."
    if target.value != card.value + 1:
        return f"No: {target} is not exactly one higher than {card}."
    if target.color == card.color:
        return f"No: {card} and {target} are both {card.color}. The colours must differ."
    return ""


def _about_claim(moves: list[Move]) -> str:
    if not moves:
        return "Right: no ace can be reached, and nothing fits on the tableau. This deal is dead."
    card, target = moves[0]
    if target is None:
        return f"Look again: {card} is an ace, and an ace can always be played."
    return f"Look again: something goes on {target}."


def _layout(s: State) -> Picture:
    reachable = _reachable(s)
    stock = "stock: the gold cards can be reached"
    parts = [svg.label("tableau", 0, 12, "start"), svg.label(stock, 0, _STOCK - 12, "start")]
    aces = (7 * _COLUMN + 30, _TOP)
    parts += [svg.label("aces", aces[0] + 23, 12), svg.box(*aces, svg.WIDTH, svg.HEIGHT, "none", "#666")]
    places: dict[Card, tuple[float, float]] = {}
    for i, card in enumerate(s.tableau):
        for depth in range(i):
            parts.append(svg.box(i * _COLUMN, _TOP + 9 * depth, svg.WIDTH, svg.HEIGHT, svg.BLUE, "#fff"))
        places[card] = (i * _COLUMN, _TOP + 9 * i)
    for i, card in enumerate(s.stock):
        places[card] = (i // 3 * (_COLUMN + 4), _STOCK + 25 * (i % 3))
    if s.played:
        card, target = s.played
        del places[card]  # so that it is drawn last, on top
        places[card] = (places[target][0], places[target][1] + 25) if target else aces
    for card, (x, y) in places.items():
        if card == s.picked:
            parts.append(svg.box(x - 5, y - 5, svg.WIDTH + 10, svg.HEIGHT + 10, svg.RED))
        face = svg.moving(card, x, y, svg.card(card, 0, 0, marked=card in reachable))
        role = "tableau" if card in s.tableau else "reachable" if card in reachable else "covered"
        parts.append(svg.button(card, f"{card}, {role}", face, pressed=card == s.picked))
    words = f"Klondike. Tableau: {spell(tuple(s.tableau))}. Reachable stock: {spell(tuple(reachable))}."
    return svg.drawing(parts, 512, _STOCK + 116, words)


def klondike() -> Panel:
    """The probability of a dead Klondike deal, for any tableau and stock.

    >>> "72,099,595,172,416" in klondike().picture.text
    True
    """

    def view(s: State) -> Picture:
        p = solitaire.klondike_no_move_probability(s.tableau, s.stock)
        deals = comb(52, s.tableau) * comb(52 - s.tableau, s.stock)
        picture = draw.table(("dead deals", "of", "probability"), [(int(p * deals), deals, percent(p))])
        if powers := _powers_of_ten(s.tableau):
            line = Series("dead", range(len(powers)), powers, marked=[s.stock])
            words = f"No deal is dead beyond {counted(len(powers) - 1, 'stock card')}."
            if p:
                words += f" The gold dot marks {counted(s.stock, 'stock card')}."
            picture += chart([line], "reachable stock cards", "log₁₀ of the probability", words)
        if not p:
            return picture + sentence("There is always a move.", reply=True)
        odds = "Every deal is dead." if p == 1 else f"About one deal in {_rounded(float(1 / p))} is dead."
        return picture + sentence(odds, reply=True)

    return Panel(
        view,
        prompt="From 7 and 8, add one card to the tableau, or one to the stock. Then set the tableau to 0.",
        tableau=Slider("Tableau", 7, 0, 52),
        stock=Slider("Stock", 8, 0, lambda s: 52 - s.tableau),
    )


def _rounded(number: float) -> str:
    """To three significant digits, written out in full."""
    return f"{number:.3g}" if number < 100 else f"{round(int(number + 0.5), 2 - int(log10(number))):,}"


@cache
def _powers_of_ten(tableau: int) -> tuple[float, ...]:
    """The curve for one size of tableau, as far as any deal is dead."""
    chances = (solitaire.klondike_no_move_probability(tableau, stock) for stock in range(53 - tableau))
    return tuple(log10(chance) for chance in chances if chance)
