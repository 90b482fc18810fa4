"""A result table as the text of its cells."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from parsec_text.errors import InputError

Row = dict[str, str]
NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?")


@dataclass(frozen=True)
class Cells:
    columns: list[str]
    rows: list[Row]

    @classmethod
    def parse(cls, content: bytes, name: str) -> Self:
        """Read what `Table.csv` wrote, without the apostrophes that guard its text."""
        try:
            lines = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
            columns, *rows = ([cell.removeprefix("'") for cell in line] for line in lines if line)
            return cls(columns, [dict(zip(columns, row, strict=True)) for row in rows])
        except (ValueError, csv.Error):
            raise InputError(f"{name}: not a UTF-8 table with rows of one length") from None

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.parse(path.read_bytes(), str(path))

    def is_numeric(self, column: str) -> bool:
        filled = [row[column] for row in self.rows if row[column]]
        return bool(filled) and all(map(NUMBER.fullmatch, filled))
