"""Every stage of the workflow on 2,000 and on 20,000 IMDB reviews."""

import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.tools import Row

PROJECT = Path(__file__).parents[1]
SETTINGS = [
    "datasets=[imdb]",
    "background=[]",
    "methods=[parsec,plus]",
    "bands=[75]",
    "test_folds=1",
    "summaries=[]",
    f"mirror={PROJECT.parent / 'shared/data'}",
]


def _stages(folder: str, reviews: int) -> dict[str, Row]:
    study = [f"study=n{reviews}", f"sample={{per_label: {reviews // 2}, spare_per_label: 0}}"]
    snakemake = [sys.executable, "-m", "snakemake", "-c", "all", "--directory", folder]
    subprocess.run(
        [*snakemake, "--config", *SETTINGS, *study], cwd=PROJECT, check=True, capture_output=True
    )
    with Path(folder, f"results/n{reviews}/tables/timing_stages.csv").open() as file:
        return {row["stage"]: row for row in csv.DictReader(file)}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        # The first run is there to compile the kernels.
        _, usual, large = (_stages(folder, reviews) for reviews in (100, 2000, 20_000))
    # These two are over before Snakemake samples their memory.
    for stage in (stage for stage in large if stage not in ("fetch", "summarise_accuracy")):
        row = {"Stage": f"`{stage}`"}
        for column, title, unit in (("total_seconds", "Time", "s"), ("peak_mb", "Peak", "MB")):
            small, big = (float(stages[stage][column] or 0) for stages in (usual, large))
            row[f"{title}, 2,000"] = f"{small:,.1f} {unit}" if small else ""
            row[f"{title}, 20,000"] = f"{big:,.1f} {unit} ({big / small:.1f}×)" if small else ""
        yield row
