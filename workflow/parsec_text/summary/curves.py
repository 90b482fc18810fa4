"""Trade-off curves and heat maps."""

import textwrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from parsec_text.study.config import Study
from parsec_text.summary import plotting, scope
from parsec_text.summary.estimates import reached
from parsec_text.summary.files import Files
from parsec_text.summary.names import MOST_HEADLINE_PANELS, PANEL_MEAN, POOLED, display
from parsec_text.summary.trials import Trials

# The close-up reaches this many points below no change.
CLOSE_UP = 4
COLUMN_INCHES, PRINT_DPI = 3.3, 300
LABELS = {"delta": plotting.CHANGE_LABEL, "changed": "Verdicts changed (%)"}


def summarise(study: Study, trials: Trials, files: Files) -> None:
    rows = main_rows(study, files)
    plotting.save(tradeoff(study, rows), files, "tradeoff")
    by_analyser = by_measure(study, rows, sorted(study.analysers))
    plotting.save(by_analyser, files, "tradeoff_by_analyser")
    cells = files.table("accuracy", "panel")
    mapped = cells[cells["method"].isin(scope.mapped_methods(study))]
    mapped = mapped[~mapped["dataset"].isin(study.apart)]
    for method in scope.mapped_methods(study):
        plotting.save(heat_maps(study, mapped, method), files, f"heatmap_{method}")


def main_rows(study: Study, files: Files) -> pd.DataFrame:
    """With band 0 for a method that was given no rate, so that it can't fall short."""
    rows = files.table("headline")
    rows = rows[rows["method"].isin(scope.main_methods(study))]
    return rows.assign(band=rows["band"].mask(rows["method"].isin(scope.unrated(study)), 0))


def tradeoff(study: Study, rows: pd.DataFrame) -> Figure:
    """The headline measure, with a close-up when the weakest methods would flatten the best."""
    panels = _panels(study, rows, [scope.headline(study)])
    (title, own), *others = panels
    if others or not (own["delta"] < -2 * CLOSE_UP).any() or own["method"].nunique() == 1:
        return _curves(study, panels, (3.8 if others else 5.2, 3.4))
    figure = _curves(study, [(title, own), ("Close-up", own)], (3.8, 3.4))
    figure.axes[1].set_ylim(-CLOSE_UP, max(own["ci_high"].max(), 0) + 0.3)
    return figure


def by_measure(
    study: Study, rows: pd.DataFrame, measures: list[str], column: str = "delta"
) -> Figure:
    """One panel for each measure and group of data sets, on one scale."""
    panels = _panels(study, rows, measures)
    size = (2.6, 2.6) if len(panels) > 2 else (3.8, 3.4)
    across = len(measures) if 1 < len(measures) <= 4 else 4
    return _curves(study, panels, size, column, across, sharey=True)


def headline_figure(study: Study, rows: pd.DataFrame) -> Figure:
    """Verdicts changed under each headline analyser, or under their mean if they are many."""
    chosen = scope.headline_analysers(study)
    few = len(chosen) <= MOST_HEADLINE_PANELS
    return by_measure(study, rows, chosen if few else [scope.headline(study)], "changed")


def column_figure(study: Study, rows: pd.DataFrame) -> Figure:
    """Both trade-offs of the headline measure, as wide as a column of a two-column paper."""
    groups, methods = scope.groups(study), rows["method"].nunique()
    height = 1.6 + 0.08 * methods / (2 * len(groups))
    figure, axes = plotting.grid(2 * len(groups), 1, (COLUMN_INCHES, height), sharex=True)
    for group, pair in zip(groups, zip(axes[::2], axes[1::2], strict=True), strict=True):
        for panel, column in zip(pair, ("changed", "delta"), strict=True):
            _draw(panel, rows[rows["dataset"] == group], column, rows)
            panel.set_ylabel(LABELS[column].replace(" (", "\n("), fontsize=8)
            panel.tick_params(labelsize=7)
        pair[0].set_title(_title(study, group, scope.headline(study), 40), fontsize=8)
    figure.set_dpi(PRINT_DPI)
    axes[-1].set_xlabel(plotting.RATE_LABEL, fontsize=8)
    entries = _legend(study, rows)
    across = 2 if max(len(str(entry.get_label())) for entry in entries) <= 22 else 1
    figure.legend(
        handles=entries, loc="outside lower center", ncols=across, fontsize=7, frameon=False
    )
    return figure


def _title(study: Study, group: str, measure: str, width: int) -> str:
    words = scope.judged_by(study, measure).replace("the mean over", "Mean over")
    return textwrap.fill(
        words if [*scope.groups(study)] == [POOLED] else f"{group}: {words}", width
    )


def _panels(
    study: Study, rows: pd.DataFrame, measures: list[str]
) -> list[tuple[str, pd.DataFrame]]:
    return [
        (
            _title(study, group, measure, 48),
            rows[(rows["dataset"] == group) & (rows["analyser"] == measure)],
        )
        for group in scope.groups(study)
        for measure in measures
    ]


def _curves(
    study: Study,
    panels: list[tuple[str, pd.DataFrame]],
    size: tuple[float, float],
    column: str = "delta",
    across: int = 4,
    sharey: bool = False,
) -> Figure:
    figure, axes = plotting.grid(len(panels), across, size, spare=2, sharex=True, sharey=sharey)
    everything = pd.concat([rows for _, rows in panels])
    for panel, (title, rows) in zip(axes, panels, strict=True):
        panel.set_title(title)
        _draw(panel, rows, column, everything)
    plotting.label_axes(figure, plotting.RATE_LABEL, LABELS[column])
    plotting.add_legend(figure, _legend(study, everything))
    return figure


def _draw(axes: Axes, rows: pd.DataFrame, column: str, everything: pd.DataFrame) -> None:
    least = everything["rate"].min()
    axes.set_xlim(least - 10 if least < 0 else max(least - 10, 0), 100)
    plotting.draw_zero(axes)
    methods = plotting.in_legend_order(everything["method"].tolist())
    for method in reversed(methods):
        plotting.draw_curve(axes, rows[rows["method"] == method], method, 0, column, methods)


def _legend(study: Study, rows: pd.DataFrame) -> list[Line2D]:
    methods = plotting.in_legend_order(rows["method"].tolist())
    published = {*methods} - {*study.methods}
    entries = [
        plotting.legend_entry(method, display(study, method) + "‡" * (method in published), methods)
        for method in methods
    ]
    key = [Line2D([], [], linestyle="", label="‡ published figures")] if published else []
    return entries + plotting.unreached_entry(rows) + key


def heat_maps(study: Study, mapped: pd.DataFrame, method: str) -> Figure:
    """One method's change for each data set and analyser, by band. Methods share a scale."""
    rows = mapped[mapped["method"] == method]
    datasets, analysers = rows["dataset"].unique(), rows["analyser"].unique()
    maps = {}
    for band, cells in rows.groupby("band"):
        pooled = cells[cells["dataset"] == POOLED]
        short = "" if reached(pooled).all() else " not reached"
        title = f"Band {band}{short}: {pooled['rate'].iloc[0]:.1f}% removed"
        changes = cells.pivot(index="dataset", columns="analyser", values="delta")
        changes = changes.reindex(index=datasets, columns=analysers)
        maps[title] = changes.rename(columns=lambda name: display(study, name))
    size = (max(2.6, 0.38 * len(analysers)), 1.5 + 0.2 * max(len(datasets), 7))
    figure, axes = plotting.grid(len(maps), 4 if len(maps) > 4 else 3, size, spare=3)
    plotting.draw_heat_maps(figure, axes, maps, plotting.CHANGE_LABEL, mapped["delta"])
    for panel in axes:
        # Set the pooled row and the mean's column apart from what they summarise.
        panel.axhline(len(datasets) - 1, color="white", linewidth=3)
        if PANEL_MEAN in analysers:
            panel.axvline(len(analysers) - 1, color="white", linewidth=3)
        spec = panel.get_subplotspec()
        panel.tick_params(labelleft=spec is not None and spec.is_first_col())
    plotting.label_axes(figure, "Analyser", "Data set")
    figure.suptitle(f"Change in accuracy under {display(study, method)}")
    return figure
