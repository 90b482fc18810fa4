"""Scores kept on disk by text hash, so that a rerun pays only for new texts."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from parsec_text.parquet import read_columns, write_columns


class ScoreCache:
    """A folder of files that are only ever added, each whole, so jobs can share it."""

    def __init__(self, folder: Path, *identity: str) -> None:
        """`identity` is everything but the text that a score depends on."""
        self.folder = folder / _digest("\0".join(identity)).hex()
        self.computed = self.reused = 0
        self._scores: dict[bytes, Any] = {}
        for part in sorted(self.folder.glob("*.parquet")):
            table = read_columns(part)
            self._scores.update(zip(table["text"], table["score"], strict=True))

    def get(
        self, texts: Sequence[str], compute: Callable[[list[str]], list[Any]], save_every: int
    ) -> list[Any]:
        keys = list(map(cache(_digest), texts))
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._scores}
        self.computed += len(new)
        self.reused += len(texts) - len(new)
        # Texts of like length make better batches for a neural model.
        pending = sorted(new, key=lambda key: len(new[key]))
        for start in range(0, len(pending), save_every):
            part = pending[start : start + save_every]
            scores = compute([new[key] for key in part])
            self._scores.update(zip(part, scores, strict=True))
            self.folder.mkdir(parents=True, exist_ok=True)
            name = hashlib.sha256(b"".join(part)).hexdigest()[:32]
            write_columns(self.folder / f"{name}.parquet", text=part, score=scores)
        return [self._scores[key] for key in keys]


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:16]
