"""Excel workbooks: one sheet holds the reviews, and all else is copied."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO, NamedTuple

import openpyxl

from parsec_text.errors import InputError
from parsec_text.files.columns import SAMPLE_ROWS, filled, find_header, known_names, numbered
from parsec_text.files.excel_cells import FormulaError, copy_with_cells
from parsec_text.files.source import Source
from parsec_text.files.table import Table, as_text

MAX_UNPACKED_BYTES = 500_000_000
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")


class _Sheet(NamedTuple):
    title: str
    part: str
    rows: dict[int, list[str]]
    """The rows that hold something, by their numbers."""
    header: int | None
    names_text: bool


def _cell_text(value: object) -> str:
    return _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), as_text(value))


def _read_sheet(sheet: Any, text_column: str | None) -> _Sheet:
    sheet.reset_dimensions()  # Some programs record them wrongly.
    rows = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        row = [_cell_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        if filled(row):
            rows[number] = row
    top = list(rows)[:SAMPLE_ROWS]
    index = find_header([rows[number] for number in top], text_column)
    header = None if index is None else top[index]
    names_text = header is not None and known_names(rows[header], text_column, labels=False) > 0
    return _Sheet(sheet.title, sheet._worksheet_path, rows, header, names_text)


def _find_sheet(source: Source, text_column: str | None) -> _Sheet:
    """The first sheet that names a text column, starting with the active one; else the longest."""
    with source.path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about what openpyxl would drop on saving.
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
            raise source.error(f"unpacks to over {MAX_UNPACKED_BYTES:,} bytes; save it as CSV")
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            read = []
            for sheet in sorted(visible, key=lambda sheet: sheet is not book.active):
                read.append(_read_sheet(sheet, text_column))
                if read[-1].names_text and len(read[-1].rows) > 1:
                    return read[-1]
            return max(read, key=lambda sheet: len(sheet.rows))


class ExcelTable(Table[list[int]]):
    format = "xlsx"

    def __init__(self, source: Source, text_column: str | None) -> None:
        try:
            self._sheet = sheet = _find_sheet(source, text_column)
        except InputError:
            raise
        except Exception as error:  # openpyxl has no error type of its own for a damaged file.
            raise source.error(f"can't be read as xlsx: {' '.join(str(error).split())}") from error
        self._rows = {n: row for n, row in sheet.rows.items() if n > (sheet.header or 0)}
        width = max(map(len, sheet.rows.values()), default=1)
        columns = numbered(width)
        if sheet.header is not None:
            names = [name.strip() for name in sheet.rows[sheet.header]]
            columns = names + [""] * (width - len(names))
        sample = list(self._rows.values())[:SAMPLE_ROWS]
        super().__init__(source, columns, sample, text_column, has_header=bool(sheet.header))
        self.sheet = sheet.title

    def _read(self, column: int, *, to_write: bool) -> Iterator[tuple[list[int], list[str]]]:
        numbers = list(self._rows)
        for start in range(0, len(numbers), 1000):
            piece = numbers[start : start + 1000]
            self.source.progress = (start + len(piece)) / len(numbers)
            yield piece, [self._cell(number, column) for number in piece]

    def _error_in_row(self, row: int, cause: str) -> InputError:
        number = list(self._rows)[row]
        return InputError(f"{self.name}, sheet {self.sheet!r}, row {number}: {cause}")

    def _cell(self, number: int, column: int) -> str:
        row = self._rows[number]
        return row[column] if column < len(row) else ""

    def _write(
        self,
        pieces: Iterator[tuple[list[int], list[str]]],
        out: BinaryIO,
        output_column: str | None,
    ) -> None:
        column = self.text_index if output_column is None else len(self.columns)
        changes = {
            number: text
            for numbers, texts in pieces
            for number, text in zip(numbers, texts, strict=True)
            if text != self._cell(number, column)
        }
        if output_column is not None and self._sheet.header is not None:
            changes[self._sheet.header] = output_column
        try:
            copy_with_cells(self.source.path, out, self._sheet.part, column + 1, changes)
        except FormulaError as error:
            advice = "; use --output-column to keep it" if output_column is None else ""
            cause = f"cell {error} of sheet {self.sheet!r} is a formula{advice}"
            raise self.source.error(cause) from error
        except zipfile.BadZipFile as error:
            raise self.source.error(f"can't be read as xlsx: {error}") from error
