"""Read a file and write it back with its usual library: `python floors.py IN OUT [stop-words]`."""

import csv
import json
import sys
from collections.abc import Callable
from pathlib import Path


def stop_word_remover() -> Callable[[str], str]:
    """The usual NLTK recipe. The list is scikit-learn's, because NLTK's needs a download."""
    from nltk.tokenize import wordpunct_tokenize
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return lambda text: " ".join(
        [word for word in wordpunct_tokenize(text) if word.lower() not in ENGLISH_STOP_WORDS]
    )


def rewrite(source: Path, target: Path, change: Callable[[str], str] | None) -> None:
    if source.suffix == ".parquet":
        import pyarrow.parquet as pq

        pq.write_table(pq.read_table(source), target)
    elif source.suffix == ".xlsx":
        import openpyxl

        openpyxl.load_workbook(source).save(target)
    else:
        with source.open(encoding="utf-8", newline="") as lines, target.open("w") as out:
            if source.suffix == ".csv":
                csv.writer(out).writerows(csv.reader(lines))
            elif source.suffix == ".jsonl":
                out.writelines(json.dumps(json.loads(line)) + "\n" for line in lines)
            else:
                out.writelines((change(line) + "\n" for line in lines) if change else lines)


if __name__ == "__main__":
    rewrite(Path(sys.argv[1]), Path(sys.argv[2]), stop_word_remover() if sys.argv[3:] else None)
