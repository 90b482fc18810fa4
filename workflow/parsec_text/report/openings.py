"""The question that a study asks and its answer, worked out from its tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from parsec_text.measure.page import Curve, Grid, Point, signed
from parsec_text.report import glossary
from parsec_text.report.grids import grid
from parsec_text.study.config import Study
from parsec_text.summary import scope
from parsec_text.summary.estimates import reached
from parsec_text.summary.files import Files
from parsec_text.summary.names import PANEL, POOLED, display, listed
from parsec_text.summary.tables import read_cells

HEADLINE_BAND = 75
SMALL_LOSS = 1
SIGNIFICANT = 0.05
MOST_NAMED = 4
_TABLED = ["dataset", "method", "rate", "reached", "changed", "changed_low", "changed_high"]
_TABLED += ["delta", "ci_low", "ci_high", "tokens_saved", "seen", "study"]
Row = Mapping[Any, Any]


@dataclass(frozen=True)
class Opening:
    title: str
    question: Sequence[str]
    verdict: str
    details: Sequence[str] = ()
    curves: Sequence[tuple[Curve, str]] = ()
    """Each with its caption."""
    tables: Mapping[str, Grid] = field(default_factory=dict)
    """By heading."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * int(number != 1)}"


def data_in_words(datasets: Sequence[str], files: Files) -> str:
    samples = files.table("samples")
    reviews = count(samples.loc[samples["dataset"].isin(datasets), "n"].sum(), "review")
    if len(datasets) > MOST_NAMED:
        return f"{reviews} from {len(datasets)} data sets, such as {listed([*datasets[:2]])}"
    return f"{reviews} from the data set{'s' * (len(datasets) > 1)} {listed([*datasets])}"


def points(rows: pd.DataFrame, column: str, prefix: str) -> list[Point]:
    """A figure that has no interval gets one of no width."""
    rows = rows.dropna(subset=column)
    ends = (rows[f"{prefix}_{end}"].fillna(rows[column]) for end in ("low", "high"))
    return list(map(Point, rows["rate"], rows[column], *ends, reached(rows)))


def change_in_words(row: Row, column: str = "delta") -> str:
    text = f"{signed(row[column])} points"
    if pd.isna(row["ci_low"]):
        return text
    return f"{text} (95% interval {signed(row['ci_low'])} to {signed(row['ci_high'])})"


def comparison_opening(study: Study, files: Files, notes: Sequence[str] = ()) -> Opening:
    """What to use, and at what cost."""
    tables = {path.stem: path for path in files.paths("tables") if path.suffix == ".csv"}
    name = "comparison" if "comparison" in tables else "headline"
    measure, groups, rows = scope.headline(study), scope.groups(study), files.table(name)
    ablated = {*study.methods} - {*scope.main_methods(study)}
    rows = rows[(rows["analyser"] == measure) & ~rows["method"].isin(ablated)]
    unrated = scope.unrated(study)
    group = next(iter(groups))
    first = rows[rows["dataset"] == group]
    first = first if first["method"].isin(unrated).all() else first[~first["method"].isin(unrated)]
    attained = first[reached(first)] if reached(first).any() else first
    band = min(sorted({*attained["band"]}), key=lambda band: abs(band - HEADLINE_BAND))
    field = attained[attained["band"] == band].sort_values(["changed", "method"]).to_dict("records")
    judged = scope.judged_by(study, measure)
    at_band = read_cells(tables[name]).loc[rows.index[rows["band"] == band]]
    heading = f"Asked to remove {band}% of the words"
    return Opening(
        "Which method, and at what cost?" if len(study.methods) > 1 else "What does it cost?",
        [
            "A sentiment analyser reads a review and calls it positive or negative. Shorter"
            " reviews are quicker and cheaper to analyse, if the verdict stays the same. This study"
            f" shortens {data_in_words(study.datasets, files)} with"
            f" {count(len(study.methods), 'method')}, and compares the verdicts before and after.",
            f"The figures here are for {judged}"
            + f", on {group if group != POOLED else 'the data sets of two classes'}"
            * (len(groups) > 1)
            + ". The share of words that a method is asked to remove is called its band.",
        ],
        _advice(study, field, band),
        [
            *_costs(study, files, tables, field[0]),
            *_entrants(study, field),
            _small_losses(study, first),
            *_elsewhere(study, rows, field[0]),
            *_other_findings(study, files, tables, field[0]),
        ],
        [
            (_curve(study, rows[rows["dataset"] == group], *figure), f"{where}{caption}")
            for group in groups
            for where in [f"On {group}. " * (len(groups) > 1)]
            for *figure, caption in (
                ("Verdicts changed (%)", "changed", "changed", "Lower is better."),
                ("Accuracy change (points)", "delta", "ci", "Higher is better."),
            )
        ],
        {heading: grid(study, name, at_band.filter(_TABLED), notes)},
    )


def _curve(study: Study, rows: pd.DataFrame, label: str, column: str, prefix: str) -> Curve:
    lines = {
        display(study, str(method)): points(own, column, prefix)
        for method, own in rows.groupby("method")
    }
    return Curve(label, lines)


def _advice(study: Study, field: list[dict[Any, Any]], band: int) -> str:
    """`field` has the methods that reached the band, the fewest verdicts changed first."""
    best, *rest = field
    name = display(study, best["method"])
    cost = (
        f"With {best['rate']:.1f}% of the words removed, it changes {best['changed']:.1f}% of the"
        f" verdicts, and accuracy goes from {best['original']:.1f}% to {best['compressed']:.1f}%:"
        f" {change_in_words(best)}."
    )
    if not reached(pd.DataFrame([best])).all():
        return f"No method removed {band}% of the words. Take {name}. {cost}"
    if not rest:
        return f"Only {name} removed {band}% of the words here. {cost}"
    second = rest[0]
    advice = (
        f"To remove {band}% of the words and keep the most verdicts, use {name}. {cost} The next"
        f" best, {display(study, second['method'])}, changes {second['changed']:.1f}%"
        + ("." if second["changed_low"] > best["changed_high"] else ", which may be as good.")
    )
    accurate = max(field, key=lambda row: row["delta"])
    if accurate["delta"] > best["delta"]:
        other = display(study, accurate["method"])
        advice += f" Accuracy is highest with {other}: {change_in_words(accurate)}."
    return advice


def _same(rows: pd.DataFrame, row: Row) -> pd.DataFrame:
    return rows.merge(pd.DataFrame([{key: row[key] for key in ("dataset", "method", "band")}]))


def _costs(study: Study, files: Files, tables: Mapping[str, Path], best: Row) -> Iterator[str]:
    ((name, meaning),) = glossary.meanings(study, [best["method"]]).items()
    yield f"{name}: {meaning}"
    is_published = best["method"] not in study.methods
    if is_published:
        yield f"{name} was not run here. Its figures are the published ones for the same reviews."
    if pd.notna(best["tokens_saved"]):
        yield f"{name} saves {best['tokens_saved']:.1f}% of the tokens that the analysers read."
    if "timing_methods" in tables:
        for row in _same(files.table("timing_methods"), best).to_dict("records"):
            speed = float(f"{row['words_per_second']:.2g}")
            fitting = f", after {row['fit_seconds']:.1f} s of fitting" * (row["fit_seconds"] >= 0.1)
            yield f"{name} shortened about {speed:,.0f} words a second on one core{fitting}."
    each = _same(files.table("headline"), best)
    each = each[each["analyser"].isin(scope.headline_analysers(study))].sort_values("delta")
    if len(each) > 1:
        low, high = (
            f"{signed(row['delta'])} ({display(study, row['analyser'])})"
            for row in (each.iloc[0], each.iloc[-1])
        )
        yield f"By analyser, its change in accuracy runs from {low} to {high} points."
    if seen := [display(study, one) for one in each.loc[each["seen"] == "yes", "analyser"]]:
        yield f"{name} was fitted or tuned with {listed(seen)}, which favours it here."
    elif is_published and best["seen"] == "yes":
        yield f"{name} was fitted or tuned with at least one of these analysers, which favours it."
    if {*scope.headline_analysers(study)} <= {*PANEL}:
        yield (
            "These analysers are word lists and simple classifiers. A neural one may rank the"
            " methods differently."
        )


def _entrants(study: Study, field: list[dict[Any, Any]]) -> Iterator[str]:
    """Where the user's own methods stand, if they are not the one advised."""
    for place, row in enumerate(field[1:], 2):
        if row["method"] in study.methods and study.is_outside(row["method"]):
            yield (
                f"{display(study, row['method'])}, this study's own method, changes"
                f" {row['changed']:.1f}% of the verdicts: place {place} of {len(field)}."
            )


def _elsewhere(study: Study, rows: pd.DataFrame, best: Row) -> Iterator[str]:
    """The advised method on the other data sets, and any method that was given no rate."""
    advised = (rows["method"] == best["method"]) & (rows["band"] == best["band"])
    others = advised & (rows["dataset"] != best["dataset"])
    for row in rows[others | rows["method"].isin(scope.unrated(study))].to_dict("records"):
        yield (
            f"On {row['dataset']}, {display(study, row['method'])} removes {row['rate']:.1f}% of"
            f" the words and changes {row['changed']:.1f}% of the verdicts."
        )


def _small_losses(study: Study, rows: pd.DataFrame) -> str:
    fine = rows[reached(rows) & (rows["delta"] >= -SMALL_LOSS)]
    highest = fine.groupby("method")["band"].max().sort_values(ascending=False, kind="stable")
    within = f"a loss of {SMALL_LOSS} point of accuracy"
    if highest.empty:
        return f"No method reached a band within {within}."
    bands = [f"{band}% with {display(study, str(method))}" for method, band in highest.items()]
    return f"The highest band reached within {within}: {listed(bands)}."


def _other_findings(
    study: Study, files: Files, tables: Mapping[str, Path], best: Row
) -> Iterator[str]:
    name = display(study, best["method"])
    for row in _same(files.table("stars"), best).to_dict("records") if "stars" in tables else ():
        yield (
            f"After {name}, {display(study, row['analyser'])} gives the same answer on its scale"
            f" to {row['same']:.1f}% of reviews. The mean moves by {signed(row['shift'], 2)}, and"
            f" the share at the two ends by {signed(row['growth'])} points."
        )
    published = files.table("published") if "published" in tables else pd.DataFrame()
    if len(published) and scope.headline(study) not in {*published["analyser"]}:
        yield (
            "Other methods have published figures on these reviews, but not under every headline"
            " analyser. They are in the table of published rows, by analyser."
        )
    if "classifiers" in tables:
        rows = files.table("classifiers")
        accuracy = rows[rows["dataset"] == best["dataset"]].set_index("analyser")["accuracy"]
        leader = str(accuracy[list(study.analysers)].idxmax())
        for own in study.classifiers:
            yield (
                f"With no analyser at all, {display(study, own)} is right on {accuracy[own]:.1f}%"
                f" of whole reviews; the best analyser, {display(study, leader)}, is right on"
                f" {accuracy[leader]:.1f}%."
            )
    if "ablation" in tables and len(tests := files.table("ablation")):
        tests = tests[tests["analyser"] == scope.headline(study)]
        clear = tests.loc[tests["p_holm"] < SIGNIFICANT, "difference"]
        outcomes = {"better": clear > 0, "worse": clear < 0}
        told = [f"clearly {word} in {sum(own)}" for word, own in outcomes.items() if own.any()]
        yield (
            f"In {count(len(tests), 'test')} of a variant against the method that it varies, the"
            f" variant's accuracy was {listed(told) or 'not clearly different'}."
        )
