"""Labels as people write them, turned into +1 and -1."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from parsec_text.errors import CellError, InputError
from parsec_text.files.values import NEUTRAL, read_value

Value = float | str
Positive = str | float | Iterable[str | float] | None
_SIGN_OF_VERDICT: dict[Value, int] = {"positive": 1, "negative": -1, NEUTRAL: 0}


def parse_labels(values: Iterable[object], positive: Positive = None) -> NDArray[np.int8]:
    """+1 or -1 for each value, and 0 for one to leave out: neutral or missing.

    `positive` names the positive values, as a list or with commas. The others are then negative.
    """
    cells = [str(value) for value in values]
    value_of = {cell: read_value(cell) for cell in dict.fromkeys(cells)}
    distinct = list(dict.fromkeys(value for value in value_of.values() if value is not None))
    signs = _usual_signs(distinct) if positive is None else _chosen_signs(distinct, positive)
    if signs is None:
        advice = "name the positive ones with --positive"
        odd = [v for v in distinct if isinstance(v, str) and v not in _SIGN_OF_VERDICT]
        if 0 < len(odd) < len(distinct):
            cell = next(cell for cell, value in value_of.items() if value == odd[0])
            raise CellError(f"{cell[:40]!r} is no known label; mend it or {advice}", cell)
        raise InputError(f"can't tell which of the labels {_list(distinct)} are positive; {advice}")
    classes = set(signs.values()) - {0}
    if not classes:
        raise InputError("no row has a positive or negative label")
    if len(classes) == 1:
        kind = "positive" if 1 in classes else "negative"
        raise InputError(f"one class only: the labels ({_list(distinct)}) give only {kind} rows")
    sign_of = {cell: 0 if value is None else signs[value] for cell, value in value_of.items()}
    return np.array([sign_of[cell] for cell in cells], dtype=np.int8)


def _list(values: list[Value]) -> str:
    numbers = [f"{value:g}" for value in sorted(v for v in values if isinstance(v, float))]
    words = [repr(value[:30]) for value in sorted(v for v in values if isinstance(v, str))]
    return ", ".join((numbers + words)[:12]) + ", ..." * (len(values) > 12)


def _usual_signs(values: list[Value]) -> dict[Value, int] | None:
    numbers = {value for value in values if isinstance(value, float)}
    words = set(values) - numbers
    if not words <= _SIGN_OF_VERDICT.keys():
        return None
    signs = {word: _SIGN_OF_VERDICT[word] for word in words}
    if numbers <= {0, 1}:
        return signs | {number: 1 if number else -1 for number in numbers}
    if numbers <= {-1, 0, 1} and numbers != {-1, 0}:
        return signs | {number: int(number) for number in numbers}
    # With nothing above 3, {1, 2} and {1, 2, 3} are as likely to be class numbers as stars.
    if min(numbers) >= 0.5 and max(numbers) <= 5 and (max(numbers) > 3 or len(numbers) == 1):
        return signs | {stars: (stars >= 4) - (stars <= 2) for stars in numbers}
    return None


def _chosen_signs(values: list[Value], positive: Positive) -> dict[Value, int]:
    names: Iterable[object] = [positive]
    if isinstance(positive, str):
        names = positive.split(",")
    elif isinstance(positive, Iterable):
        names = positive
    chosen = {read_value(str(name)) for name in names}
    if not chosen.intersection(values) or any(isinstance(v, str) for v in chosen - set(values)):
        raise InputError(f"--positive {positive} is not among the labels: {_list(values)}")
    return {value: 1 if value in chosen else 0 if value == NEUTRAL else -1 for value in values}
