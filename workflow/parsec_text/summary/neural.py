"""What compression saves and costs a neural analyser."""

import pandas as pd

from parsec_text.summary import curves, plotting
from parsec_text.summary.estimates import reached
from parsec_text.summary.files import Files
from parsec_text.summary.names import NEURAL_ANALYSER, PANEL_MEAN, POOLED
from parsec_text.summary.plan import Plan
from parsec_text.summary.trials import TOKENS, Trials, load_trials

COLUMNS = [
    *("dataset", "method", "band", "n", "rate", "reached"),
    *(*TOKENS, "tokens_saved", "delta", "ci_low", "ci_high"),
]


def summarise(plan: Plan, files: Files) -> None:
    rows = files.table("accuracy", "panel")
    neural = rows[rows["analyser"] == NEURAL_ANALYSER]
    files.write("tokens", _tokens(neural, load_trials(plan, files)))
    pooled = curves.pooled_main_methods(plan, rows)
    titles = {PANEL_MEAN: "Panel mean, with 95% intervals", NEURAL_ANALYSER: NEURAL_ANALYSER}
    plotting.save(curves.tradeoff_panels(pooled, titles), files, "tradeoff_neural")


def _tokens(neural: pd.DataFrame, trials: Trials) -> pd.DataFrame:
    groups = [
        [trial for trial in trials.own(method, band) if dataset in (POOLED, trial.key.dataset)]
        for dataset, method, band in neural[["dataset", "method", "band"]].to_numpy()
    ]
    rows = neural.assign(reached=reached(neural))
    for column in TOKENS:
        rows[column] = [sum(trial.totals[column] for trial in group) for group in groups]
    rows["tokens_saved"] = 100 - 100 * rows["tokens"] / rows["tokens_original"]
    return rows[COLUMNS]
