"""The tables that every study has: accuracy, the panel mean and the compressors."""

import pandas as pd

from parsec_text.summary.estimates import CHANGE_COLUMNS, change, resample_change
from parsec_text.summary.files import Files
from parsec_text.summary.names import PANEL_MEAN, POOLED
from parsec_text.summary.plan import Plan
from parsec_text.summary.trials import Trials, load_trials, measures

KEYS = ["dataset", "method", "band", "analyser"]


def summarise(plan: Plan, files: Files) -> None:
    rows = accuracy_rows(plan, load_trials(plan, files))
    is_panel = rows["analyser"] == PANEL_MEAN
    files.write("accuracy", rows[~is_panel])
    files.write("panel", rows[is_panel])
    files.write("compressors", files.fits().drop(columns="fit_seconds"))


def accuracy_rows(plan: Plan, trials: Trials) -> pd.DataFrame:
    """Every analyser and the panel mean, for each data set and then for all of them pooled."""
    single, pooled = [], []
    for method in plan.methods:
        for band in plan.bands[method]:
            own = trials.own(method, band)
            for measure, analysers in measures(own).items():
                names = {"method": method, "band": band, "analyser": measure}
                draws = [resample_change(plan, trial, measure, analysers) for trial in own]
                single += [
                    {"dataset": trial.key.dataset, **names, **change([trial], analysers, [drawn])}
                    for trial, drawn in zip(own, draws, strict=True)
                ]
                pooled.append({"dataset": POOLED, **names, **change(own, analysers, draws)})
    parts = [pd.DataFrame(rows, columns=KEYS + CHANGE_COLUMNS) for rows in (single, pooled)]
    return pd.concat([part.sort_values(KEYS) for part in parts], ignore_index=True)
