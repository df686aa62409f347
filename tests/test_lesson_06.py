"""The replies of lesson 06's widget, and the cycles that its prose writes out."""

import re

from lessons import LESSONS, cells
from sympy.combinatorics import Permutation, PermutationGroup

from cardmath import symmetry, widgets


def dotted(panel, *hands):
    for hand in hands:
        panel.act("click", re.search(rf'data-click="(\d+)"[^>]*"dot for {hand}"', panel.picture.live)[1])
    return panel.act("mark").picture.text


def test_the_row_of_a_swap_names_each_kind_of_mistake():
    panel = widgets.dot_row()
    assert "A♠ A♥ needs a dot: its cards change places" in dotted(panel)
    assert "A♦ 2♦ needs a dot: neither" in dotted(panel, "A♠ A♥", "2♠ 2♥")
    assert "A♠ 2♠ should have no dot: it becomes A♥ 2♥" in dotted(panel, "A♠ 2♠")
    assert "Right: HSDC fixes 3 hands" in dotted(panel, "A♠ 2♠", "A♦ 2♦")


def test_a_new_row_starts_empty():
    panel = widgets.dot_row().act("click", "0")
    assert "Right: HDSC fixes 0 hands" in dotted(panel.act("permutation", "HDSC: ♠→♥→♦→♠"))
    assert "the identity fixes every hand" in dotted(panel.act("permutation", "SHDC: no change"))


def test_one_bead_makes_the_necklace_fixed_by_the_half_turn():
    for clicks in (["4"], ["1", "1"]):
        panel = widgets.paint("necklace").act("move", "turn by 3")
        for bead in clicks:
            panel.act("click", bead)
        assert "is in the stabiliser" in panel.act("go").picture.text


def test_the_cube_table_lists_true_rotations_in_the_order_of_the_package():
    cube = PermutationGroup(Permutation(1, 2, 3, 4, size=6), Permutation(0, 1, 5, 3, size=6))
    prose = "\n".join(cell.source for cell in cells(LESSONS[6], "markdown"))
    rows = re.findall(r"\| ([(\d )]+) \| \$c\^(\d)\$", prose)
    for (written, power), row in zip(rows, symmetry.coloring_table(cube, 3), strict=True):
        g = Permutation([list(map(int, cycle.split())) for cycle in re.findall(r"\((.*?)\)", written)])
        assert g in cube and g.cycles == int(power) and row.fixed == 3**g.cycles
        assert row.permutations == sum(h.cycle_structure == g.cycle_structure for h in cube.elements)
