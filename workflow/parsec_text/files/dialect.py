"""The grammar of CSV and TSV cells, and what a file's first rows say about its layout."""

import re
from dataclasses import dataclass
from statistics import multimode

from parsec_text.files.columns import (
    SAMPLE_ROWS,
    columns_of,
    filled,
    find_header,
    holds_values,
    known_names,
    numbered,
)

DELIMITERS = ",;\t|"
LINE_END = r"\r\n|\n|\r|\Z"
OPENED = r'"[^"]*+(?:""[^"]*+)*+'
_QUOTED = re.compile(f' *+({OPENED})" *+')
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(?:\r\n|\n|\r)', re.IGNORECASE)


def strict_cell(delimiter: str) -> str:
    """RFC 4180, except that a quote inside a cell and spaces around a quoted cell are allowed."""
    return rf'(?: *+{OPENED}" *+|(?! *+")[^{re.escape(delimiter)}\r\n]*+)'


def loose_cell(delimiter: str, *, barred: str = "", more_follows: bool = False) -> str:
    """A cell whose quote marks are text unless they enclose it, with nothing `barred` between.

    If `more_follows`, a cell that could still be closed further on doesn't match yet.
    """
    stop = rf"{re.escape(delimiter)}\r\n"
    opened = OPENED.replace('[^"]', f'[^"{barred}]')
    wait = rf"(?!{opened}\Z)" if more_follows else ""
    return rf'(?>{opened}"(?![^{stop}])|{wait}[^{stop}]*+)'


def is_quoted(cell: str) -> bool:
    return '"' in cell and _QUOTED.fullmatch(cell) is not None


def unquote(cell: str) -> str:
    quoted = '"' in cell and _QUOTED.fullmatch(cell)
    return quoted[1][1:].replace('""', '"') if quoted else cell


def split_row(text: str, start: int, cell: str, delimiter: str) -> tuple[list[str], int]:
    """The cells from `start` on, and where they stop: at a line end, unless the row is broken."""
    cells: list[str] = []
    match_cell = re.compile(cell).match
    while match := match_cell(text, start):
        cells.append(unquote(match[0]))
        start = match.end()
        if not text.startswith(delimiter, start):
            break
        start += 1
    return cells, start


@dataclass(frozen=True)
class Layout:
    delimiter: str
    columns: list[str]
    sample: list[list[str]]
    header_end: int | None
    """The offset of the header's line end; None if there is no header."""
    data_start: int
    known_names: int

    @property
    def regularity(self) -> float:
        """The share of rows that are as wide as the table."""
        widths = [len(row) for row in self.sample]
        return widths.count(len(self.columns)) / len(widths) if widths else 1.0

    @property
    def has_values(self) -> bool:
        return any(map(holds_values, columns_of(self.sample, len(self.columns))))


def find_layout(head: str, usual_delimiter: str, text_column: str | None) -> Layout:
    """The reading of the file's first block that is most like a table."""
    if declared := _SEPARATOR_LINE.match(head):
        return _layout(head, declared.end(), declared[1], text_column)

    def merit(layout: Layout) -> tuple[int, bool, float, bool, bool]:
        wide = len(layout.columns) > 1
        regularity = layout.regularity if wide or layout.known_names else 0
        usual = layout.delimiter == usual_delimiter
        # Commas in prose can be regular by chance; a column of numbers is no accident.
        convincing = wide and regularity >= 0.5 and (layout.has_values or usual)
        return (
            layout.known_names,
            convincing,
            regularity * (regularity >= 0.5),
            wide and usual,
            usual,
        )

    return max((_layout(head, 0, mark, text_column) for mark in DELIMITERS), key=merit)


def _layout(head: str, start: int, delimiter: str, text_column: str | None) -> Layout:
    cell = loose_cell(delimiter, barred="\t" if delimiter == "\t" else "")
    if delimiter != "\t":
        cell = rf"(?>{strict_cell(delimiter)}(?![^{re.escape(delimiter)}\r\n])|{cell})"
    rows: list[list[str]] = []
    ends = []
    position = start
    while position < len(head) and len(rows) < SAMPLE_ROWS:
        row, end = split_row(head, position, cell, delimiter)
        position = end + 1 + head.startswith("\r\n", end)
        if filled(row):
            rows.append(row)
            ends.append((end, min(position, len(head))))
    header = find_header(rows, text_column)
    if header is None:
        width = multimode(map(len, rows))[0] if rows else 1
        return Layout(delimiter, numbered(width), rows, None, start, 0)
    columns = [name.strip() for name in rows[header]]
    known = known_names(columns, text_column)
    return Layout(delimiter, columns, rows[header + 1 :], *ends[header], known)
