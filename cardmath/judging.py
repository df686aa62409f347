"""Judging an answer against a key, and naming the mistake."""

from teachkit.judging import Choice, Count, Feedback, Function, Mistake, Probability, judge

__all__ = ["Count", "Feedback", "Function", "Mistake", "Probability", "judge"]
