"""Figure 2, our curves beside the paper's, and the search's convergence."""

import textwrap

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from parsec_text.summary import plotting
from parsec_text.summary.paper_tables import Beside

# Analysers share a rate, so each is nudged by this much to keep the intervals apart.
NUDGE = 0.3
PAPER_GREY = "0.35"


def figure_2(beside: Beside) -> Figure:
    figure, (axes,) = plotting.grid(1, 1, (6.4, 3.8), spare=2.2)
    paper_names = dict(beside.analysers[["analyser", "paper_analyser"]].to_numpy())
    names = sorted(set(beside.pooled["analyser"]))
    entries = []
    for place, name in enumerate(names):
        rows = beside.pooled[beside.pooled["analyser"] == name]
        plotting.draw_curve(axes, rows, name, shift=(place - (len(names) - 1) / 2) * NUDGE)
        label = f"{name} ({paper_names[name]})" if name in paper_names else name
        entries.append(plotting.legend_entry(name, label))
    plotting.draw_zero(axes)
    axes.set(
        title="parsec over all data sets, with 95% intervals",
        xlabel=f"{plotting.RATE_LABEL}, nudged apart",
        ylabel=plotting.CHANGE_LABEL,
    )
    plotting.add_legend(figure, entries + plotting.unreached_entry(beside.pooled))
    return figure


def comparison(beside: Beside) -> Figure:
    count = len(beside.analysers)
    figure, panels = plotting.grid(count, 4, (2.4, 2.9), spare=2.2, sharex=True, sharey=True)
    style = {"color": PAPER_GREY, "marker": "x", "linestyle": "--", "markeredgewidth": 1}
    for axes, row in zip(panels, beside.analysers.itertuples(), strict=False):
        paper = beside.paper_pooled[beside.paper_pooled["analyser"] == row.analyser]
        paper = paper.sort_values("band")
        plotting.draw_zero(axes)
        sns.lineplot(paper, x="band", y="delta", ax=axes, errorbar=None, mec=PAPER_GREY, **style)
        ours = beside.pooled[beside.pooled["analyser"] == row.analyser]
        plotting.draw_curve(axes, ours, "parsec")
        title = f"{row.analyser} for {row.paper_analyser}\n({row.stand_in})"
        axes.set(title=title, xlabel="", ylabel="")
    entries = [
        plotting.legend_entry("parsec", "ours, with 95% interval"),
        Line2D([], [], color=PAPER_GREY, marker="x", ls="--", label="the paper, at its band"),
    ]
    plotting.add_legend(figure, entries + plotting.unreached_entry(beside.pooled))
    slips = beside.paper_pooled.dropna(subset="note")
    notes = [
        "Departures from the paper:",
        *beside.departures["departure"],
        *(f"{row.paper_analyser}, band {row.band}: {row.note}" for row in slips.itertuples()),
    ]
    width = int(figure.get_figwidth() * 14)
    footer = f"{plotting.RATE_LABEL}\n\n{textwrap.fill(' '.join(notes), width)}"
    figure.supxlabel(footer, fontsize="small")
    figure.supylabel(plotting.CHANGE_LABEL, fontsize="medium")
    return figure


def convergence(logs: pd.DataFrame) -> Figure:
    """The median over data sets and folds; the shade spans the middle half of the runs."""
    bands = sorted(set(logs["band"]))
    figure, panels = plotting.grid(len(bands), 4, (2.6, 2.3), spare=2.2)
    colour, _ = plotting.look("parsec")
    lines = {
        "best_fitness": ("best member", colour, "-"),
        "mean_fitness": ("population mean", PAPER_GREY, "--"),
    }
    for axes, band in zip(panels, bands, strict=True):
        for column, (_, shade, dashes) in lines.items():
            sns.lineplot(
                logs[logs["band"] == band],
                x="generation",
                y=column,
                estimator="median",
                errorbar=("pi", 50),
                color=shade,
                linestyle=dashes,
                ax=axes,
            )
        axes.set(title=f"Band {band}", xlabel="", ylabel="")
    plotting.label_axes(figure, "Generation", "Training fitness (Algorithm 6)")
    entries = [Line2D([], [], label=name, color=c, ls=ls) for name, c, ls in lines.values()]
    plotting.add_legend(figure, [*entries, Patch(color="0.8", label="middle half of the runs")])
    return figure
