"""Each variant against the method that it varies, and the spread over seeds."""

import re

import pandas as pd
from matplotlib.figure import Figure

from parsec_text.summary import plotting
from parsec_text.summary.estimates import paired_differences, with_holm
from parsec_text.summary.files import Files
from parsec_text.summary.names import PANEL_MEAN, POOLED
from parsec_text.summary.plan import Plan
from parsec_text.summary.tables import Table
from parsec_text.summary.trials import load_trials

RESEEDED = re.compile(r".+_seed_\d+")


def summarise(plan: Plan, files: Files) -> None:
    tests = with_holm(paired_differences(plan, load_trials(plan, files), plan.variants))
    tests = tests.sort_values("rival", kind="stable")
    renamed = tests.rename(columns=lambda name: name.replace("rival", "base"))
    files.write("ablation", renamed.rename(columns={"method": "variant"}))
    files.write("seed_spread", seed_spread(plan, files.table("panel")))
    plotting.save(_forest(tests[tests["analyser"] == PANEL_MEAN]), files, "ablation")


def seed_spread(plan: Plan, panel: pd.DataFrame) -> Table:
    reseeded = [name for name in plan.methods if RESEEDED.fullmatch(name)]
    runs = {*reseeded, *(plan.base[name] for name in reseeded)}
    rows = panel[(panel["dataset"] == POOLED) & panel["method"].isin(runs)]
    spread = (
        rows.assign(method=rows["method"].map(plan.base))
        .groupby(["method", "band"])
        .agg(
            seeds=("delta", "size"),
            rate=("rate", "mean"),
            mean=("delta", "mean"),
            sd=("delta", "std"),
            lowest=("delta", "min"),
            highest=("delta", "max"),
        )
    )
    return Table(
        spread[spread["seeds"] > 1].reset_index(),
        "The panel mean's change (points) over seeds, the method's own seed among them.",
    )


def _forest(tests: pd.DataFrame) -> Figure:
    variants, bands = tests["method"].unique().tolist(), sorted(set(tests["band"]))
    size = (3.2, 1.0 + 0.22 * len(variants))
    figure, panels = plotting.grid(len(bands), 4, size, spare=3.4, sharex=True, sharey=True)
    for axes, band in zip(panels, bands, strict=False):
        axes.axvline(0, color="0.3", linewidth=0.7)
        for base, rows in tests[tests["band"] == band].groupby("rival"):
            colour, _ = plotting.look(str(base))
            x, y = rows["difference"], rows["method"].map(variants.index)
            bars = plotting.error_bars(rows, "difference")
            axes.errorbar(x, y, xerr=bars, color=colour, linestyle="", elinewidth=0.8, capsize=2)
            plotting.draw_markers(axes, x, y, rows, str(base))
        axes.set(title=f"Band {band}", ylim=(len(variants) - 0.5, -0.5))
        axes.set_yticks(range(len(variants)), variants)
    plotting.label_axes(
        figure, "Variant's change in panel mean less its base's (points, 95% interval)", "Variant"
    )
    entries = [plotting.legend_entry(base, f"against {base}") for base in tests["rival"].unique()]
    plotting.add_legend(figure, entries + plotting.unreached_entry(tests))
    return figure
