"""Replacing cells in a workbook's XML.

Saving through openpyxl would lose the results of formulas, and shapes, slicers and the like.
"""

import re
import zipfile
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import BinaryIO
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, get_column_letter


def _element(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"<(?P<prefix>(?:\w+:)?){name}(?P<attributes>(?:\s[^>]*?)?)"
        rf"(?:/>|>(?P<content>.*?)</(?P=prefix){name}>)",
        re.DOTALL,
    )


_ROW, _CELL, _VALUE, _FORMULA, _SHARED_STRING = map(_element, ("row", "c", "v", "f", "si"))
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")
_LAST_COLUMN = re.compile(r'(<(?:\w+:)?dimension ref="[A-Z]+\d+:)([A-Z]+)')
_CALCULATION = re.compile(r"<(?:\w+:)?calcPr\b(?![^>]*fullCalcOnLoad)")


class FormulaError(Exception):
    """The cell named in the message is a formula, which other cells may share."""


def _attribute(element: re.Match[str], name: str) -> str:
    found = re.search(rf"""\s{name}=["']([^"']*)""", element["attributes"])
    return found[1] if found else ""


def _text_cell(prefix: str, place: str, style: str, text: str) -> str:
    """An inline string, which no spreadsheet takes for a formula or a number."""
    start = f'<{prefix}c r="{place}"' + (f' s="{style}"' if style else "")
    if not text:
        return start + "/>"
    text = _CONTROL.sub(lambda mark: f"_x{ord(mark[0]):04X}_", escape(text, {"\r": "&#13;"}))
    string = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
    return f'{start} t="inlineStr">{string}</{prefix}c>'


def _with_cell(row: re.Match[str], number: int, column: int, text: str) -> str:
    content, prefix = row["content"], row["prefix"]
    place = f"{get_column_letter(column)}{number}"
    index = left = right = 0
    style = ""
    for cell in _CELL.finditer(content):
        letters = _attribute(cell, "r").rstrip("0123456789")
        index = column_index_from_string(letters) if letters else index + 1
        if index > column:
            break
        left = right = cell.end()
        if index == column:
            if _FORMULA.search(cell[0]):
                raise FormulaError(place)
            left, style = cell.start(), _attribute(cell, "s")
    content = content[:left] + _text_cell(prefix, place, style, text) + content[right:]
    attributes = re.sub(r'\sspans="[^"]*"', "", row["attributes"])
    return f"<{prefix}row{attributes}>{content}</{prefix}row>"


def _with_cells(sheet: str, column: int, texts: dict[int, str]) -> str:
    number = 0

    def change(row: re.Match[str]) -> str:
        nonlocal number
        number = int(_attribute(row, "r") or number + 1)
        return _with_cell(row, number, column, texts[number]) if number in texts else row[0]

    def widen(size: re.Match[str]) -> str:
        return size[1] + get_column_letter(max(column, column_index_from_string(size[2])))

    return _LAST_COLUMN.sub(widen, _ROW.sub(change, sheet), count=1)


def _shared_strings_in(sheet: str) -> set[int]:
    cells = (cell for cell in _CELL.finditer(sheet) if _attribute(cell, "t") == "s")
    values = (_VALUE.search(cell[0]) for cell in cells)
    return {int(value["content"]) for value in values if value and value["content"]}


def _without_strings(strings: str, unused: set[int]) -> str:
    """Empty the replaced texts, which would otherwise stay in the file unseen."""
    indices = count()
    return _SHARED_STRING.sub(
        lambda item: (
            "<{0}si><{0}t/></{0}si>".format(item["prefix"]) if next(indices) in unused else item[0]
        ),
        strings,
    )


def copy_with_cells(
    path: Path, out: BinaryIO, sheet_part: str, column: int, texts: dict[int, str]
) -> None:
    """Copy a workbook, with `texts` (by row number) in one column (from 1) of one sheet."""
    packed = BytesIO()  # zipfile seeks, which gzip streams and devices only pretend to do.
    with zipfile.ZipFile(path) as book, zipfile.ZipFile(packed, "w") as copy:

        def read(part: str) -> str:
            return book.read(part).decode(errors="surrogateescape")

        old = read(sheet_part)
        changed = {sheet_part: _with_cells(old, column, texts)}
        unused = _shared_strings_in(old)
        for part in book.namelist():
            if re.search(r"sheets/[^/]+\.xml$", part):
                unused -= _shared_strings_in(changed.get(part) or read(part))
        for entry in book.infolist():
            part = entry.filename
            if part.endswith("/sharedStrings.xml"):
                changed[part] = _without_strings(read(part), unused)
            elif part.endswith("/workbook.xml"):
                # Formulas that read the text have stale results until they are recalculated.
                changed[part] = _CALCULATION.sub(r'\g<0> fullCalcOnLoad="1"', read(part))
            data = (
                changed[part].encode(errors="surrogateescape")
                if part in changed
                else book.read(part)
            )
            copy.writestr(zipfile.ZipInfo(part, entry.date_time), data, zipfile.ZIP_DEFLATED)
    out.write(packed.getbuffer())
