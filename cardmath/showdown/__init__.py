"""Exact results of heads-up hold'em showdowns, over all C(48, 5) boards."""

from cardmath.showdown._matchups import breakdown, matchup
from cardmath.showdown._table import table

__all__ = ["breakdown", "matchup", "table"]
