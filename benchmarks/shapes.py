"""The command on files of unusual shape, and `train` and `evaluate`."""

import random
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks import tools
from benchmarks.tools import Row


def _inputs() -> Iterator[tuple[str, str, list[str], int]]:
    """A name, a format, the texts, and how many other columns there are."""
    reviews = list(tools.megabytes_of(tools.texts_of(), 20))
    rng = random.Random(0)
    words = " ".join(reviews).split()

    def coined() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=8))

    yield (
        "Very short texts",
        ".txt",
        [" ".join(words[i : i + 3]) for i in range(0, 3_000_000, 3)],
        0,
    )
    yield "Very long texts", ".txt", [" ".join(reviews[i::20]) for i in range(20)], 0
    novel = [coined() if rng.random() < 0.25 else word for word in words]
    texts = [" ".join(novel[i : i + 200]) for i in range(0, len(novel), 200)]
    yield "A quarter of the words never seen before", ".txt", texts, 0
    yield "CSV of 200 columns", ".csv", reviews, 199
    yield "Parquet", ".parquet", reviews, 4
    yield "xlsx", ".xlsx", [text for text in reviews if text.isprintable()], 4


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name, suffix, texts, others in _inputs():
            path = Path(folder, f"in{suffix}")
            if others:
                table = pd.DataFrame(
                    {f"c{i}": range(len(texts)) for i in range(others)} | {"text": texts}
                )
                writers = {".csv": "to_csv", ".parquet": "to_parquet", ".xlsx": "to_excel"}
                getattr(table, writers[suffix])(path, index=False)
            else:
                tools.write_reviews(path, texts)
            yield _row(name, texts, tools.compress(path), tools.duration(tools.floor(path)[0]))

        path, model = Path(folder, "labelled.csv"), Path(folder, "model.json")
        for count in (1000, 10_000):
            table = pd.DataFrame(tools.films("sentences")[:count], columns=["text", "label"])
            table.to_csv(path, index=False)
            for name, options in (("train", ["-o", str(model)]), ("evaluate", [])):
                result = tools.run(tools.COMMAND, name, path, *options)
                yield _row(f"`{name}` on {len(table):,} sentences", [*table["text"]], result, "")


def _row(name: str, texts: list[str], result: tuple[float, float], floor: str) -> Row:
    words, (elapsed, megabytes) = tools.count_words(texts), result
    return {
        "Input": name,
        "Words": f"{words:,}",
        "Time": tools.duration(elapsed),
        "Words a second": f"{words / elapsed:,.0f}",
        "Read and rewrite unchanged": floor,
        "Peak memory": f"{megabytes:.0f} MB",
    }
