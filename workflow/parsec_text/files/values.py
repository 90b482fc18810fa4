"""What a single cell says, where it is a number or a verdict and not prose."""

import re

NEUTRAL = "neutral"
_VERDICTS = {
    "positive": ("positive", "pos", "true", "yes", "good", "fresh", "very positive"),
    "negative": ("negative", "neg", "false", "no", "bad", "rotten", "very negative"),
    NEUTRAL: ("neutral", "neu", "mixed"),
}
_VERDICT_OF_WORD = {word: verdict for verdict, words in _VERDICTS.items() for word in words}
_MISSING = {"", "-", "?", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "\\n"}
_NUMBER = re.compile(
    r"([-+]?\d+(?:[.,]\d+)?(?:e[-+]\d+)?)(?: ?(?:/|out of|of) ?5(?:\.0)?)?(?:[ -]?stars?)?"
)
_DRAWN_STARS = re.compile("([★⭐]{1,5})☆{0,4}")


def read_value(cell: str) -> float | str | None:
    """A number, a verdict under its usual name, None for a gap, or else the cell in lower case."""
    cell = " ".join(cell.lower().replace("−", "-").replace("\ufe0f", "").split())
    if cell in _MISSING:
        return None
    if number := _NUMBER.fullmatch(cell):
        return float(number[1].replace(",", "."))
    if stars := _DRAWN_STARS.fullmatch(cell):
        return float(len(stars[1]))
    return _VERDICT_OF_WORD.get(cell, cell)


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a verdict."""
    value = read_value(cell) if len(cell) < 40 else None
    return isinstance(value, float) or value in _VERDICTS
