"""Plain text: a review a line."""

from collections.abc import Iterator
from typing import BinaryIO

from parsec_text.errors import InputError
from parsec_text.files.source import Source
from parsec_text.files.table import Table

LineEnds = list[str]


class PlainTable(Table[LineEnds]):
    format = "text"

    def __init__(self, source: Source, head: str, text_column: str | None) -> None:
        super().__init__(source, ["text"], [], text_column, has_header=False)
        self._newline = "\r" if head.count("\r") > 2 * head.count("\n") else "\n"

    def _read(self, column: int, *, to_write: bool) -> Iterator[tuple[LineEnds, list[str]]]:
        for block in self.source.line_blocks():
            lines = block.split(self._newline)
            ends = [self._newline] * (len(lines) - 1)
            if lines[-1]:
                ends.append("")
            else:
                lines.pop()
            if self._newline == "\n" and "\r" in block:
                ends = [
                    "\r" * (line[-1:] == "\r") + end for line, end in zip(lines, ends, strict=True)
                ]
                lines = [line.removesuffix("\r") for line in lines]
            yield ends, lines

    def _error_in_row(self, row: int, cause: str) -> InputError:
        return self.source.error(cause, row + 1)

    def _write(
        self, pieces: Iterator[tuple[LineEnds, list[str]]], out: BinaryIO, output_column: str | None
    ) -> None:
        out.write(self.source.byte_order_mark)
        for ends, texts in pieces:
            # An empty last line exists only if it is ended.
            if not ends[-1] and not texts[-1]:
                ends[-1] = self._newline
            lines = [
                text.replace(self._newline, " ") + end
                for text, end in zip(texts, ends, strict=True)
            ]
            out.write(self.source.encode("".join(lines)))
