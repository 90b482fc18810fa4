"""Number each distinct token, so that a text is split by dictionary look-ups alone."""

import sys
import threading
from collections.abc import Callable

import numpy as np

from parsec_text.arrays import Ints
from parsec_text.text.tokens import FLAG_BITS, Token, split_chunk, without_markup

CODE = np.dtype(np.int64)


class Vocabulary(dict[str, bytes]):
    """Maps a chunk of text to its tokens' codes, packed: a number shifted over the flags."""

    def __init__(self) -> None:
        super().__init__()
        self.folded: list[str] = []
        """Each token's look-up form."""
        self.pieces: list[str] = []
        """Token n as it follows another token (at 2n), and with nothing before it (at 2n + 1)."""
        self.characters = 0
        self._codes: dict[Token, bytes] = {}
        self._columns: dict[Callable[[str], int], tuple[Ints, int]] = {}
        self._lock = threading.Lock()

    def __missing__(self, chunk: str) -> bytes:
        with self._lock:
            self.characters += len(chunk)
            packed = self[chunk] = b"".join([self._code(token) for token in split_chunk(chunk)])
        return packed

    def _code(self, token: Token) -> bytes:
        code = self._codes.get(token)
        if code is None:
            spelling, key, flags, spaced = token
            number = len(self.folded) << FLAG_BITS | flags
            code = self._codes[token] = number.to_bytes(CODE.itemsize, sys.byteorder)
            self.folded.append(key)
            self.pieces += (" " + spelling if spaced else spelling, spelling)
        return code

    def encode(self, text: str) -> bytes:
        return b"".join(map(self.__getitem__, without_markup(text).split()))

    def column(self, describe: Callable[[str], int]) -> Ints:
        """`describe` of each token's look-up form, called once for each token."""
        with self._lock:
            values, filled = self._columns.get(describe) or (np.empty(0, np.int64), 0)
            size = len(self.folded)
            if filled < size:
                if len(values) < size:
                    values = np.resize(values, 2 * size)
                values[filled:size] = list(map(describe, self.folded[filled:]))
                self._columns[describe] = values, size
        return values
