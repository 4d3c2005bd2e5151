"""Arithmetic that gives the same bits on every interpreter, so that a bot plays the same cards.

`+ - * /`, `math.sqrt` and `math.fsum` are exactly specified. `**` and `math.exp` vary with the C
library, and `sum` with Python's version, unless its terms are whole numbers or a few halvings.
"""

from math import floor, ldexp


def powers(base: float) -> tuple[float, float, float, float, float]:
    """
    >>> powers(0.5)[3]
    0.125
    """
    square = base * base
    return 1.0, base, square, square * base, square * square


def halved(times: float) -> float:
    """A half to this power, to within 0.02%.

    >>> halved(2), halved(-3), round(halved(0.5), 3)
    (0.25, 8.0, 0.707)
    """
    whole = floor(times)
    part = times - whole
    return ldexp(1 - part * (0.69152 - part * (0.23111 - part * 0.03959)), -whole)
