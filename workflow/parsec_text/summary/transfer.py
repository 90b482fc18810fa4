"""Compressors fitted on one data set and tested on another."""

import pandas as pd
from matplotlib.figure import Figure

from parsec_text.summary import plotting
from parsec_text.summary.estimates import CHANGE_COLUMNS, change, reached, resample_change
from parsec_text.summary.files import Files
from parsec_text.summary.names import PANEL_MEAN
from parsec_text.summary.plan import Plan
from parsec_text.summary.trials import Trials, load_trials, measures

KEYS = ["method", "band", "source", "dataset"]


def summarise(plan: Plan, files: Files) -> None:
    rows = transfer_rows(plan, load_trials(plan, files))
    files.write("transfer", rows)
    plotting.save(_heat_maps(rows, len(plan.datasets)), files, "transfer")


def transfer_rows(plan: Plan, trials: Trials) -> pd.DataFrame:
    """The panel mean by source and tested data set. The diagonal repeats panel.csv."""
    crossed = {(method, band) for method, band in plan.transfers}
    rows = []
    for key, trial in trials.items():
        if (key.method, key.band) in crossed and (panel := measures([trial]).get(PANEL_MEAN)):
            draws = resample_change(plan, trial, PANEL_MEAN, panel)
            rows.append(key._asdict() | change([trial], panel, [draws]))
    table = pd.DataFrame(rows, columns=KEYS + CHANGE_COLUMNS).sort_values(KEYS)
    return table.assign(reached=reached(table))


def _heat_maps(rows: pd.DataFrame, datasets: int) -> Figure:
    maps = {}
    for (method, band), cells in rows.groupby(["method", "band"]):
        ends = dict.fromkeys(f"{rate:.1f}%" for rate in cells["rate"].agg(["min", "max"]))
        removed = f"{' to '.join(ends)} removed"
        short = int((~cells["reached"]).sum())
        title = f"{method}, band {band}\n{removed}" + (
            f"\nnot reached in {short} cells" * (short > 0)
        )
        maps[title] = cells.pivot(index="source", columns="dataset", values="delta")
    size = (2.8 + 0.34 * datasets, 2.4 + 0.26 * datasets)
    figure, axes = plotting.grid(len(maps), 2, size, spare=1.2)
    plotting.draw_heat_maps(figure, axes, maps, "Change in panel mean (points)", rows["delta"])
    if not maps:
        axes[0].set(title="Nothing was tested on another data set", xticks=[], yticks=[])
    plotting.label_axes(figure, "Tested on", "Fitted on")
    return figure
