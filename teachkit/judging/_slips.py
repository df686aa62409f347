"""The kinds of slip that can be made in any problem. Each function names the one that fits, or gives None."""

from fractions import Fraction
from math import factorial, floor, log10, sqrt

from teachkit.judging._answers import Scalar
from teachkit.judging._feedback import Feedback

DIGITS = 3  # significant digits that a decimal must get right
UNNAMED = "Try your method on a case small enough to list."
LOST_DIGITS = "Dividing with / gives a float, which loses digits. Keep to whole numbers: divide with //."


def agree(value: Fraction, target: Fraction, digits: int = DIGITS) -> bool:
    """Is `value` right to this many significant digits?"""
    if target < 0:
        return agree(-value, -target, digits)
    if target == 0:
        return abs(value) < 1e-12
    magnitude = floor(log10(target.numerator) - log10(target.denominator))
    return abs(value - target) <= Fraction(10) ** (magnitude + 1 - digits) / 2


def lost_digits(given: Scalar, truth: Scalar) -> bool:
    """Is this the truth after a trip through a float, which keeps about 15 digits?"""
    return abs(given.value - truth.value) * 10**14 < truth.value


def is_noise(value: Fraction, truth: Fraction, tolerance: float) -> bool:
    """Could a right simulation give this, with as few as 100 trials? All but one in 1,000 are so near."""
    error = sqrt(abs(truth * (1 - truth)) / 100)
    return 0 <= value <= 1 and abs(value - truth) <= max(3.3 * error, 4 * tolerance)


def _is_rounded(value: Fraction, truth: Fraction) -> bool:
    """Is this the truth with its later digits rounded or cut off?"""
    steps = (Fraction(10) ** power for power in range(-12, 30))
    return value > 0 and any(value in (round(truth / step) * step, truth // step * step) for step in steps)


def _by_a_factor(value: Fraction, truth: Fraction) -> Feedback:
    """Small whole numbers are often double or half by chance, so they are left alone."""

    def is_multiple(large: Fraction, small: Fraction, times: int) -> bool:
        return large == small * times if small > 3 else 0 < small < 1 and agree(large, small * times)

    for things in range(2, 9):
        times = factorial(things)
        order = f"the order of {things} things"
        if is_multiple(value, truth, times):
            return Feedback("mistake", f"This is {times} times too large. Did you count {order} as well?")
        if is_multiple(truth, value, times):
            return Feedback("mistake", f"This is {times} times too small. Does {order} matter here?")
    return _direction(value, truth)


def _direction(value: Fraction, truth: Fraction) -> Feedback:
    """The last resort: which way it is out."""
    if not value:
        return Feedback("wrong", "This says that there is no such case. Try to write one down, and test it.")
    if value < truth:
        return Feedback("wrong", f"This is too small: cases are missing, or were divided away. {UNNAMED}")
    return Feedback("wrong", f"This is too large: some cases are counted twice, or do not belong. {UNNAMED}")


def slip_in_a_count(given: Scalar, truth: Fraction, total: int | None) -> Feedback | None:
    value = given.value
    if total and 0 < value < 1 and agree(value, truth / total, 2):
        return Feedback("wrong-kind", "This is the probability. The question asks for the count itself.")
    if value < 0:
        return Feedback("wrong-kind", "A count is zero or more. Look at the signs of your terms.")
    if value.denominator > 1:
        said = "A count is a whole number, so something was divided that does not divide evenly."
        return Feedback(
            "wrong-kind", f"{said} If it was a sum of several terms, one of them is wrong or missing."
        )
    if (not given.exact and value > 2**53) or lost_digits(given, Scalar(truth, True)):
        return Feedback("wrong-kind", LOST_DIGITS)
    if total and value == total - truth:
        return Feedback("mistake", "This is the complement: you counted the cases that are not wanted.")
    if total and value == total:
        return Feedback("mistake", "These are all the cases, before the question's condition is applied.")
    if total and value > total:
        return Feedback(
            "wrong", f"There are only {total:,} cases in all, so some have been counted more than once."
        )
    if abs(value - truth) == 1 and value:
        return Feedback("wrong", "This is off by one. Look at the ends of each range, and at the empty case.")
    if truth > 100 and _is_rounded(value, truth):
        return Feedback("wrong", "This has been rounded. A count needs every digit.")
    return _by_a_factor(value, truth)


def slip_in_a_probability(given: Scalar, truth: Fraction, tolerance: float) -> Feedback | None:
    value = given.value

    def near(one: Fraction, other: Fraction) -> bool:
        return abs(one - other) <= tolerance if tolerance else agree(one, other)

    if tolerance and is_noise(value, truth, tolerance):
        said = f"This is as near as a short simulation comes, but not within {tolerance}. Use more trials."
        return Feedback(
            "wrong", f"{said} If it then settles no nearer, look again at what you count as a hit."
        )
    if truth and (near(value / 100, truth) or (not tolerance and agree(value / 100, truth, 2))):
        return Feedback(
            "wrong-kind",
            'This is the percentage. Divide it by 100, or write it with its sign, as in "12.3 %".',
        )
    if value > 1:
        if truth and agree(value, 1 / truth):
            return Feedback("wrong-kind", "This is upside down. Divide the wanted cases by all the cases.")
        if value.denominator == 1 and truth and (value / truth).denominator == 1:
            return Feedback("wrong-kind", "This is a count. Divide it by the number of all cases.")
    if not 0 <= value <= 1:
        said = "A probability lies between 0 and 1. Divide by the number of all cases, or add a % sign."
        return Feedback("wrong-kind", said)
    if abs(value - (1 - truth)) <= tolerance or (
        value < 1 and agree(1 - value, truth, 2) and agree(value, 1 - truth)
    ):
        return Feedback("mistake", "This is the complement: the probability of the opposite event.")
    if tolerance:
        return None
    if agree(value, truth, DIGITS - 1) or (not given.exact and _is_rounded(value, truth)):
        how = "rounded too far" if _is_rounded(value, truth) else "near, but not exact"
        return Feedback("wrong", f"This is {how}. Give the exact fraction, or {DIGITS} significant digits.")
    return _by_a_factor(value, truth)
