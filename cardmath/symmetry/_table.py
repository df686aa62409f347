"""The table of Burnside's lemma."""

from typing import NamedTuple

from cardmath.core import Layout, Rows, cell, counted


class BurnsideRow(NamedTuple):
    """A conjugacy class: its name, how many permutations it has, and how many things each one fixes."""

    name: str
    permutations: int
    fixed: int


class BurnsideTable(Rows[BurnsideRow]):
    """One row for each conjugacy class of the group."""

    @property
    def _order(self) -> int:
        return sum(row.permutations for row in self)

    @property
    def _dots(self) -> int:
        """The dots in the grid of who fixes what."""
        return sum(row.permutations * row.fixed for row in self)

    @property
    def classes(self) -> int:
        """The number of classes: the average number of things that a permutation fixes."""
        return self._dots // self._order

    def _layout(self) -> Layout:
        rows = [(*row, row.permutations * row.fixed) for row in self]
        footer = f"{cell(self._dots)} / {cell(self._order)} = {counted(self.classes, 'class', 'classes')}"
        return Layout(self._title, ("cycle type", "permutations", "each fixes", "product"), rows, footer)
