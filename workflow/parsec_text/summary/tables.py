"""Tables as CSV, Markdown and LaTeX, in which text stays text."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from parsec_text.errors import InputError
from parsec_text.measure.page import Grid

DECIMALS = 3
P_COLUMNS = ("p", "p_holm")
# A spreadsheet runs a cell that starts so. The apostrophe is here so that guarding can be undone.
FORMULA_START = ("=", "+", "-", "@", "\t", "\r", "'")
NAME_COLUMNS = ("method", "rival", "variant", "base", "analyser", "worst_analyser")
TEXT_COLUMNS = (*NAME_COLUMNS, "dataset", "source", "members", "sha256")
# These hold counts in some rows and points in others.
MIXED_COLUMNS = ("figure", "paper_figure")
NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?")
MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
LATEX_ESCAPES = str.maketrans(
    {
        **{character: "\\" + character for character in "&%$#_{}"},
        # Straight after a row's end, these would be read as its options.
        **{character: "{" + character + "}" for character in "[*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "−": "$-$",
        "†": r"\dag{}",
        "‡": r"\ddag{}",
        "§": r"\S{}",
    }
)
# In LaTeX's small type: a paper's column and page, the gap between cells, and what never wraps.
COLUMN_CHARACTERS, PAGE_CHARACTERS, GAP_CHARACTERS, WRAP_FROM = 68, 130, 2, 16


@dataclass(frozen=True)
class Table:
    """Rows for programs, and what a reader needs around them.

    `shown` picks a reader's columns, or is the reader's whole table.
    """

    rows: pd.DataFrame
    caption: str = ""
    notes: Sequence[str] = ()
    shown: Sequence[str] | pd.DataFrame | None = None
    decimals: int = 2
    narrow: bool = False
    """Whether it goes in one column of a two-column paper. A row of one cell is a heading."""

    def render(self, suffix: str) -> str:
        return {".csv": self.csv, ".md": self.markdown, ".tex": self.latex}[suffix]()

    def csv(self) -> str:
        cells = _as_text(self.rows, DECIMALS)
        for column in _text_columns(self.rows):
            cells[column] = cells[column].map(_guard)
        return cells.to_csv(index=False, lineterminator="\n")

    def markdown(self) -> str:
        headers, *body = ([escape_markdown(cell) for cell in row] for row in self._grid())
        grid = pipe_table(headers, body, self._numeric())
        notes = "\n".join(f"- {escape_markdown(note)}" for note in self.notes)
        return "\n\n".join(filter(None, [escape_markdown(self.caption), grid, notes])) + "\n"

    def latex(self) -> str:
        grid = self._grid()
        headers, *body = map(self._latex_row, grid)
        environment = "table" if self.narrow else "table*"
        lines = [
            rf"\begin{{{environment}}}",
            r"\centering\scriptsize\setlength{\tabcolsep}{3pt}",
            rf"\caption{{{_escape_latex(self.caption)}}}",
            rf"\begin{{tabular}}{{@{{}}{self._latex_columns(grid)}@{{}}}}",
            *(r"\hline", headers, r"\hline", *body, r"\hline"),
            r"\end{tabular}",
            *(rf"\par\raggedright {_escape_latex(note)}" for note in self.notes),
            rf"\end{{{environment}}}",
        ]
        return "\n".join(lines) + "\n"

    def _latex_columns(self, grid: list[list[str]]) -> str:
        """If the table is too wide, its long columns of text wrap, and share what room is left."""
        rows = [row for row in grid if not self._is_heading(row)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        sides = ["r" if numeric else "l" for numeric in self._numeric()]
        line = COLUMN_CHARACTERS if self.narrow else PAGE_CHARACTERS
        spare = line - sum(widths) - GAP_CHARACTERS * (len(widths) - 1)
        long = [i for i, side in enumerate(sides) if side == "l" and widths[i] >= WRAP_FROM]
        wanted = sum(widths[i] for i in long)
        for i in long if spare < 0 else ():
            characters = max(widths[i] * (wanted + spare) / wanted, WRAP_FROM)
            sides[i] = rf"p{{{characters / line:.2f}\linewidth}}"
        return "".join(sides)

    def _is_heading(self, row: list[str]) -> bool:
        return self.narrow and not any(row[1:])

    def _latex_row(self, row: list[str]) -> str:
        first, *rest = map(_escape_latex, row)
        if self._is_heading(row):
            return rf"\multicolumn{{{len(row)}}}{{@{{}}l}}{{\textit{{{first}}}}} \\"
        return " & ".join([first, *rest]) + r" \\"

    def _visible(self) -> pd.DataFrame:
        if isinstance(self.shown, pd.DataFrame):
            return self.shown
        return self.rows if self.shown is None else self.rows[list(self.shown)]

    def _numeric(self) -> list[bool]:
        headers, *body = self._grid()
        return Grid(headers, body).numeric

    def _grid(self) -> list[list[str]]:
        cells = _as_text(self._visible(), self.decimals)
        for column in cells.columns.intersection(list(MIXED_COLUMNS)):
            cells[column] = cells[column].str.replace(r"\.0+$", "", regex=True)
        return [list(cells.columns), *cells.to_numpy().tolist()]


def pipe_table(headers: list[str], body: list[list[str]], numeric: list[bool]) -> str:
    """A Markdown table of cells that are already escaped."""
    sides = ["right" if is_number else "left" for is_number in numeric] if body else ()
    return str(tabulate(body, headers, "pipe", disable_numparse=bool(body), colalign=sides))


def read_cells(source: Path | bytes) -> pd.DataFrame:
    """What `Table.csv` wrote, as text, without the apostrophes that guard it."""
    content = source if isinstance(source, bytes) else source.read_bytes()
    try:
        # Read as a row, a short heading is an error, and doesn't turn a column into an index.
        lines = pd.read_csv(io.BytesIO(content), header=None, dtype=str, na_filter=False)
    except ValueError:
        name = source if isinstance(source, Path) else "a committed table"
        raise InputError(f"{name}: not a UTF-8 table with rows of one length") from None
    cells: pd.DataFrame = lines.apply(lambda column: column.str.removeprefix("'"))
    return cells[1:].set_axis(cells.iloc[0].tolist(), axis=1).reset_index(drop=True)


def read_table(source: Path | bytes) -> pd.DataFrame:
    """`read_cells`, with numbers as numbers. A data set called `NA` or `2014` keeps its name."""
    rows = read_cells(source)
    for column in rows.columns.difference(list(TEXT_COLUMNS)):
        rows[column] = rows[column].mask(rows[column] == "")
        with suppress(ValueError):
            rows[column] = pd.to_numeric(rows[column])
    return rows


def _text_columns(rows: pd.DataFrame) -> list[str]:
    return [column for column in rows.columns if rows[column].dtype.kind not in "biuf"]


def _as_text(rows: pd.DataFrame, decimals: int) -> pd.DataFrame:
    columns = {}
    for name in rows.columns:
        # "z" prints a negative zero as zero.
        float_format = ".3g" if name in P_COLUMNS else f"z.{decimals}f"
        columns[name] = [_cell(value, float_format) for value in rows[name].tolist()]
    return pd.DataFrame(columns, dtype=object)


def _cell(value: str | float | None, float_format: str) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return format(value, float_format) if isinstance(value, float) else str(value)


def _guard(text: str) -> str:
    return "'" + text if text.startswith(FORMULA_START) else text


def escape_markdown(text: str) -> str:
    return MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def _escape_latex(text: str) -> str:
    return " ".join(text.split()).translate(LATEX_ESCAPES)
