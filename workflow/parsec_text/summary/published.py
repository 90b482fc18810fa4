"""The published rows of other methods, for a study that tests the same reviews."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from parsec_text.study.config import Study
from parsec_text.summary import scope
from parsec_text.summary.accuracy import HEADLINE_COLUMNS
from parsec_text.summary.committed import Published
from parsec_text.summary.estimates import reached
from parsec_text.summary.files import Files
from parsec_text.summary.tables import DECIMALS, read_table

# An analyser whose uncompressed accuracy differs by more is not the published one.
SAME_ANALYSER = 0.5


def published_rows(study: Study, files: Files, published: Published) -> pd.DataFrame:
    """Rows like headline.csv's, for the methods that this study didn't run, at its bands."""
    rows = [
        {"study": name, "dataset": group} | row
        for name, tables in published.items()
        for group, datasets in scope.groups(study).items()
        for row in _rows(study, files, tables, group, datasets)
    ]
    table = pd.DataFrame(rows, columns=["study", *HEADLINE_COLUMNS])
    return table.assign(reached=reached(table))


def _rows(
    study: Study, files: Files, tables: dict[str, bytes], group: str, datasets: list[str]
) -> Iterator[dict[str, Any]]:
    ours, theirs = files.table("samples"), read_table(tables["samples.csv"])
    same = ours[ours["dataset"].isin(datasets)].merge(theirs[["dataset", "sha256"]])
    if len(same) < len(datasets):
        return
    accuracy, headline = (read_table(tables[f"{name}.csv"]) for name in ("accuracy", "headline"))
    accuracy = accuracy.merge(same[["dataset", "words"]])
    analysers = _same_analysers(files.table("accuracy"), accuracy)
    accuracy = accuracy[
        accuracy["band"].isin(study.bands) & ~accuracy["method"].isin(study.methods)
    ]
    for (method, band), own in accuracy.groupby(["method", "band"]):
        printed = headline[(headline["method"] == method) & (headline["band"] == band)]
        for measure, members in scope.measures(study).items():
            if not analysers >= {*members}:
                continue
            names = {"method": method, "band": band, "analyser": measure}
            whole = printed[(printed["dataset"] == group) & (printed["n"] == same["n"].sum())]
            if len(found := whole[whole["members"] == " ".join(members)]):
                yield {str(column): cell for column, cell in found.iloc[0].items()} | names
            else:
                seen = printed.loc[printed["analyser"].isin(members), "seen"].max()
                cells = own[own["analyser"].isin(members)]
                row = names | _pool(cells) | {"members": " ".join(members), "seen": seen}
                # In a set with a middle, accuracy.csv covers only some of the reviews.
                yield row | ({"changed": None} if group in study.apart else {})


def _same_analysers(ours: pd.DataFrame, theirs: pd.DataFrame) -> set[str]:
    own, other = (r.groupby(["analyser", "dataset"])["original"].median() for r in (ours, theirs))
    gaps = (own - other).dropna().abs().groupby("analyser").max()
    return set(gaps.index[gaps <= SAME_ANALYSER])


def _pool(cells: pd.DataFrame) -> dict[str, Any]:
    """Other data sets or analysers than were published together: their mean has no interval."""
    means = {
        column: np.average(cells[column], weights=cells["n"])
        for column in ("original", "compressed", "delta", "agreement")
    }
    means["rate"] = np.average(cells["rate"], weights=cells["words"])
    means["changed"] = 100 - means["agreement"]
    # As the CSV has them, or LaTeX and the page would round some figures in different directions.
    written = {column: round(float(mean), DECIMALS) for column, mean in means.items()}
    return written | {"n": cells.drop_duplicates("dataset")["n"].sum()}
