"""What a study found, in sentences computed from its tables."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from parsec_text.summary.estimates import reached
from parsec_text.summary.names import NEURAL_ANALYSER, PANEL_MEAN, POOLED
from parsec_text.summary.plan import Plan
from parsec_text.summary.tables import read_table

HEADLINE_BAND = 75
SMALL_LOSS = 1
SIGNIFICANT = 0.05


def findings(plan: Plan, tables: Mapping[str, Path]) -> list[str]:
    """`tables` are the study's CSV files by name."""
    rows = pd.concat([read_table(tables[name]) for name in ("panel", "accuracy")]).infer_objects()
    rows = rows[(rows["dataset"] == POOLED) & rows["method"].isin(plan.main_methods)]
    # The panel mean, or the first analyser if the study has none of the panel.
    measure = rows["analyser"].iloc[0]
    sentences = [
        f"The study tested {_count(len(plan.methods), 'method')} on"
        f" {_count(rows['n'].max(), 'review')} from {_count(len(plan.datasets), 'data set')},"
        f" judged by {_count(len(plan.analysers), 'analyser')}.",
        *_headline(rows, measure),
        _small_losses(rows[rows["analyser"] == measure], measure),
    ]
    if "paper_claims" in tables:
        verdicts = read_table(tables["paper_claims"])["verdict"].tolist()
        counts = (f"{verdicts.count(v)} {v}" for v in ("held", "not held", "not testable"))
        sentences.append(
            f"The paper's {len(verdicts)} claims, judged with stand-ins for its analysers:"
            f" {', '.join(counts)}."
        )
    if "targets" in tables:
        for method, own in read_table(tables["targets"]).groupby("method"):
            met = sum(own["verdict"] == "met")
            sentences.append(f"{method} met {met} of the {len(own)} targets that apply here.")
    if "ablation" in tables and len(tests := read_table(tables["ablation"])):
        tests = tests[tests["analyser"] == measure]
        clear = tests.loc[tests["p_holm"] < SIGNIFICANT, "difference"]
        sentences.append(
            f"In {_count(len(tests), 'comparison')} of a variant with its base on {_name(measure)},"
            f" the variant was better in {sum(clear > 0)} and worse in {sum(clear < 0)}"
            f" (p < {SIGNIFICANT} after Holm's correction)."
        )
    return sentences


def _headline(rows: pd.DataFrame, measure: str) -> Iterator[str]:
    attained = rows[reached(rows)]
    bands = sorted(set((attained if len(attained) else rows)["band"]))
    band = min(bands, key=lambda band: abs(band - HEADLINE_BAND))
    at_band = rows[rows["band"] == band]
    field = at_band[at_band["analyser"] == measure]
    field = field.assign(reached=reached(field))
    field = field.sort_values(["reached", "delta", "method"], ascending=[False, False, True])
    best, *rest = field.to_dict("records")
    yield (
        f"At band {band}, {best['method']} removed {best['rate']:.1f}% of the words and changed"
        f" {_name(measure)} by {_change(best)}, from {best['original']:.1f}% to"
        f" {best['compressed']:.1f}%."
    )
    if rest:
        others = (
            f"{row['method']} {_signed(row['delta'])} with {row['rate']:.1f}% removed"
            + " (band not reached)" * (not row["reached"])
            for row in rest
        )
        yield f"The other methods at that band: {'; '.join(others)}."
    own = at_band[(at_band["method"] == best["method"]) & (at_band["analyser"] != PANEL_MEAN)]
    each = own.sort_values(["delta", "analyser"]).to_dict("records")
    if len(each) > 1:
        ends = [f"{_signed(row['delta'])} ({row['analyser']})" for row in (each[0], each[-1])]
        yield f"By analyser, the change under {best['method']} ran from {ends[0]} to {ends[1]}."
        for row in (row for row in each if row["analyser"] == NEURAL_ANALYSER):
            yield f"For {NEURAL_ANALYSER}, which is not in the panel, it was {_change(row)}."


def _small_losses(rows: pd.DataFrame, measure: str) -> str:
    fine = rows[reached(rows) & (rows["delta"] >= -SMALL_LOSS)]
    highest = fine.groupby("method")["band"].max().reindex(sorted(set(rows["method"])))
    bands = (
        f"{method} {'none' if pd.isna(band) else int(band)}"
        for method, band in highest.sort_values(ascending=False, kind="stable").items()
    )
    return (
        f"The highest band reached with a loss of at most {SMALL_LOSS} point in {_name(measure)}:"
        f" {', '.join(bands)}."
    )


def _name(measure: str) -> str:
    return "the panel's mean accuracy" if measure == PANEL_MEAN else f"the accuracy of {measure}"


def _change(row: Mapping[Any, Any]) -> str:
    low, high = _signed(row["ci_low"]), _signed(row["ci_high"])
    return f"{_signed(row['delta'])} points (95% interval {low} to {high})"


def _signed(points: float) -> str:
    return f"{points:+z.1f}".replace("-", "−")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * int(number != 1)}"
