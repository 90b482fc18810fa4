"""A file's reviews in memory, with their labels."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from parsec_text.errors import CellError, InputError
from parsec_text.files.columns import find_label_column, no_label_column
from parsec_text.files.labels import Positive, parse_labels
from parsec_text.files.opening import open_reviews
from parsec_text.files.table import AnyTable
from parsec_text.files.values import read_value

Signs = NDArray[np.int8]
Labels = TypeVar("Labels", bound=Signs | None, covariant=True)


@dataclass(frozen=True)
class Reviews(Generic[Labels]):
    texts: list[str]
    labels: Labels
    left_out: dict[str, int]
    """Counts of rows by reason: "no text", "no label" or "neutral". None of them is zero."""
    text_column: str
    label_column: str | None


def read_labelled(
    path: str | Path,
    text_column: str | None = None,
    label_column: str | None = None,
    positive: Positive = None,
) -> Reviews[Signs]:
    """The reviews that have a text and a positive (+1) or negative (-1) label."""
    with open_reviews(path, text_column) as table:
        return labelled_in(table, label_column, positive)


def read_reviews(
    path: str | Path,
    text_column: str | None = None,
    label_column: str | None = None,
    positive: Positive = None,
) -> Reviews[Signs | None]:
    """As `read_labelled`, but a file with no label column gives its texts and no labels."""
    with open_reviews(path, text_column) as table:
        return reviews_in(table, label_column, positive)


def reviews_in(
    table: AnyTable, label_column: str | None, positive: Positive
) -> Reviews[Signs | None]:
    if _label_index(table, label_column) is not None or positive is not None:
        return labelled_in(table, label_column, positive)
    cells = list(chain.from_iterable(table.texts()))
    texts = [text for text in cells if text.strip()]
    left_out = {"no text": len(cells) - len(texts)} if len(texts) < len(cells) else {}
    return Reviews(texts, None, left_out, table.text_column, None)


def _label_index(table: AnyTable, name: str | None) -> int | None:
    return find_label_column(table.name, table.columns, table.sample, table.text_index, name)


def labelled_in(table: AnyTable, label_column: str | None, positive: Positive) -> Reviews[Signs]:
    index = _label_index(table, label_column)
    if index is None:
        if table.format == "text":
            raise table.source.error("plain text has no labels; use a table with a label column")
        raise no_label_column(table.name, table.columns)
    texts = list(chain.from_iterable(table.texts()))
    if not any(map(str.strip, texts)):
        raise table.source.error("no row has any text")
    cells = list(chain.from_iterable(table.cells(index)))
    # A row without text must not count towards either class.
    cells = [cell if text.strip() else "" for text, cell in zip(texts, cells, strict=True)]
    try:
        labels = parse_labels(cells, positive)
    except CellError as error:
        raise table.located(error, index) from error
    except InputError as error:
        raise InputError(f"{table.name}, column {table.columns[index]!r}: {error}") from error
    left_out = Counter(_reason(texts[row], cells[row]) for row in np.flatnonzero(labels == 0))
    kept = list(compress(texts, labels))
    return Reviews(
        kept, labels[labels != 0], dict(left_out), table.text_column, table.columns[index]
    )


def _reason(text: str, label: str) -> str:
    if not text.strip():
        return "no text"
    return "no label" if read_value(label) is None else "neutral"
