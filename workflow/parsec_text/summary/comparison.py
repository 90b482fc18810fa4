"""Methods side by side: accuracy, size and speed, paired tests, and the targets for `plus`."""

import pandas as pd

from parsec_text.summary import targets
from parsec_text.summary.estimates import paired_differences, reached, with_holm
from parsec_text.summary.files import Files
from parsec_text.summary.names import PANEL, PANEL_MEAN, POOLED
from parsec_text.summary.plan import Plan
from parsec_text.summary.tables import Table
from parsec_text.summary.trials import Trials, load_trials, saving

OVERVIEW_COLUMNS = [
    *("method", "band", "rate", "reached", "delta", "ci_low", "ci_high", "worst_analyser"),
    *("worst_delta", "agreement", "bytes_saved", "rules", "file_bytes", "seen"),
]
TIMING_COLUMNS = [
    *("method", "band", "rate", "reached", "delta"),
    *("fit_seconds", "slowest_fit_seconds", "words_per_second"),
]


def summarise(plan: Plan, files: Files) -> None:
    trials, fits = load_trials(plan, files), files.fits()
    rows = files.table("accuracy", "panel")
    pooled = rows[rows["dataset"] == POOLED]

    overview = _overview(plan, trials, pooled, fits)
    caption = "Each method over all data sets: the panel mean's change (points) and its costs."
    notes = [
        "rate, agreement and bytes_saved are percentages; rules and file_bytes are means per fit.",
        "seen lists the analysers that the method saw in fitness or tuning.",
    ]
    files.write("overview", Table(overview[OVERVIEW_COLUMNS], caption, notes))
    overview["words_per_second"] = overview["method"].map(_words_per_second(files))
    files.write("timing_methods", overview[TIMING_COLUMNS])

    tests = with_holm(paired_differences(plan, trials, plan.pairs))
    for side in ("method", "rival"):
        tests[f"{side}_saw"] = [
            bool(set(plan.seen[method]) & (set(PANEL) if measure == PANEL_MEAN else {measure}))
            for method, measure in zip(tests[side], tests["analyser"], strict=True)
        ]
    files.write("paired_tests", tests)

    against = paired_differences(plan, trials, targets.rivalries(plan))
    files.write("targets", targets.targets_table(plan, pooled, against, fits))
    files.write("timing_targets", targets.timing_targets(plan, fits))


def _overview(plan: Plan, trials: Trials, pooled: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    panel = pooled[pooled["analyser"] == PANEL_MEAN]
    rows = []
    for method, band in zip(panel["method"], panel["band"], strict=True):
        each = pooled[(pooled["method"] == method) & (pooled["band"] == band)]
        worst = each[each["analyser"].isin(PANEL)].sort_values(["delta", "analyser"]).iloc[0]
        fitted = fits[(fits["method"] == method) & fits["band"].isin([str(band), "any"])]
        rows.append(
            {
                "worst_analyser": worst["analyser"],
                "worst_delta": worst["delta"],
                "bytes_saved": saving(trials.own(method, band), "bytes_original", "bytes"),
                "rules": fitted["rules"].astype(float).mean(),
                "file_bytes": fitted["bytes"].mean(),
                "seen": " ".join(sorted(plan.seen[method])),
                "fit_seconds": fitted["fit_seconds"].mean(),
                "slowest_fit_seconds": fitted["fit_seconds"].max(),
            }
        )
    overview = panel.assign(reached=reached(panel)).join(pd.DataFrame(rows, index=panel.index))
    overview = overview.reindex(columns=list(dict.fromkeys(OVERVIEW_COLUMNS + TIMING_COLUMNS)))
    for size in ("rules", "file_bytes"):
        overview[size] = overview[size].round().astype("Int64")
    return overview


def _words_per_second(files: Files) -> "pd.Series[float]":
    runs = pd.concat([pd.read_csv(path).assign(method=path.stem) for path in files.paths("speed")])
    totals = runs.groupby("method")[["words", "seconds"]].sum()
    return totals["words"] / totals["seconds"]
