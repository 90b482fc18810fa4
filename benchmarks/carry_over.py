"""The shipped model's change in the panel mean, on reviews unlike its training data.

This part measures accuracy, so other work may run beside it.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.tools import Row, films
from parsec_text import evaluate
from parsec_text.files.labelled import read_labelled

FINE_FOODS = Path(__file__).parents[2] / "shared/samples/fine_foods.csv"
"""The first 5,003 rows of Kaggle's Amazon Fine Food Reviews."""
CELL = "{delta:+.1f} [{ci_low:+.1f}, {ci_high:+.1f}] at {rate:.1f}%"


def measure() -> Iterator[Row]:
    sets = {
        "IMDB": tuple(map(list, zip(*films()[:2000], strict=True))),
        "Rotten Tomatoes sentences": tuple(map(list, zip(*films("sentences")[:4000], strict=True))),
    }
    if FINE_FOODS.exists():
        foods = read_labelled(FINE_FOODS)
        sets["Amazon Fine Foods"] = (foods.texts, foods.labels.tolist())
    for name, (texts, labels) in sets.items():
        means = {rate: evaluate(texts, labels, rate=rate).loc["mean"] for rate in (75, 90, 95)}
        yield {"Reviews": name, "n": f"{means[75]['n']:,.0f}"} | {
            f"Rate {rate}": CELL.format_map(mean) for rate, mean in means.items()
        }
