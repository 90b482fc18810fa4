"""The figures that every study has: trade-off curves and heat maps."""

import pandas as pd
from matplotlib.figure import Figure

from parsec_text.summary import plotting
from parsec_text.summary.estimates import reached
from parsec_text.summary.files import Files
from parsec_text.summary.names import PANEL_MEAN, POOLED
from parsec_text.summary.plan import Plan

# The close-up reaches this many points below no change.
CLOSE_UP = 4


def summarise(plan: Plan, files: Files) -> None:
    rows = files.table("accuracy", "panel")
    pooled = pooled_main_methods(plan, rows)
    panel = pooled[pooled["analyser"] == PANEL_MEAN]
    by_analyser = tradeoff_panels(pooled, {name: name for name in sorted(plan.analysers)})
    plotting.save(tradeoff(panel) if len(panel) else by_analyser, files, "tradeoff")
    plotting.save(by_analyser, files, "tradeoff_by_analyser")
    mapped = rows[rows["method"].isin(plan.mapped_methods)]
    for method in plan.mapped_methods:
        plotting.save(heat_maps(mapped, method), files, f"heatmap_{method}")


def pooled_main_methods(plan: Plan, rows: pd.DataFrame) -> pd.DataFrame:
    return rows[(rows["dataset"] == POOLED) & rows["method"].isin(plan.main_methods)]


def tradeoff(panel: pd.DataFrame) -> Figure:
    """The panel mean, with a close-up when the weakest methods would flatten the best."""
    if not (panel["delta"] < -2 * CLOSE_UP).any() or panel["method"].nunique() == 1:
        return _curves([("Panel mean, with 95% intervals", panel)], (5.2, 3.4))
    figure = _curves([("Panel mean, with 95% intervals", panel), ("Close-up", panel)], (3.8, 3.4))
    figure.axes[1].set_ylim(-CLOSE_UP, max(panel["ci_high"].max(), 0) + 0.3)
    return figure


def tradeoff_panels(pooled: pd.DataFrame, titles: dict[str, str]) -> Figure:
    """One panel for each analyser in `titles`, on one scale."""
    panels = [(title, pooled[pooled["analyser"] == name]) for name, title in titles.items()]
    return _curves(panels, (2.6, 2.6) if len(panels) > 2 else (3.8, 3.4), sharey=True)


def _curves(
    panels: list[tuple[str, pd.DataFrame]], size: tuple[float, float], sharey: bool = False
) -> Figure:
    figure, axes = plotting.grid(len(panels), 4, size, spare=1.8, sharex=True, sharey=sharey)
    everything = pd.concat([rows for _, rows in panels])
    methods = plotting.in_legend_order(everything["method"].unique().tolist())
    for panel, (title, rows) in zip(axes, panels, strict=True):
        panel.set(title=title, xlim=(0, 100), xticks=range(0, 100, 20))
        plotting.draw_zero(panel)
        for method in reversed(methods):
            plotting.draw_curve(panel, rows[rows["method"] == method], method)
    plotting.label_axes(figure, plotting.RATE_LABEL, plotting.CHANGE_LABEL)
    entries = [plotting.legend_entry(method) for method in methods]
    plotting.add_legend(figure, entries + plotting.unreached_entry(everything))
    return figure


def heat_maps(mapped: pd.DataFrame, method: str) -> Figure:
    """One method's change for each data set and analyser, by band. Methods share a scale."""
    rows = mapped[mapped["method"] == method]
    datasets, analysers = rows["dataset"].unique(), rows["analyser"].unique()
    maps = {}
    for band, cells in rows.groupby("band"):
        pooled = cells[cells["dataset"] == POOLED]
        short = "" if reached(pooled).all() else " not reached"
        title = f"Band {band}{short}: {pooled['rate'].iloc[0]:.1f}% removed"
        changes = cells.pivot(index="dataset", columns="analyser", values="delta")
        maps[title] = changes.reindex(index=datasets, columns=analysers)
    size = (max(2.6, 0.38 * len(analysers)), 1.3 + 0.2 * max(len(datasets), 7))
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
    figure.suptitle(f"Change in accuracy under {method}")
    return figure
