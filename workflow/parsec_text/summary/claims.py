"""The claims of the paper's abstract and conclusion, each as a numeric rule.

The rules were fixed before the study was first run. Changing one to suit a result voids it.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from parsec_text.summary.names import NEURAL_ANALYSER, PANEL, POOLED

# How much more than a stated loss still counts as that loss, in points.
MARGIN = 0.5
# Only up to here does the paper report all its analysers.
HIGHEST_FULL_BAND = 50
SEVERAL = 3
RELATIONS = {"at least": operator.ge, "at most": operator.le, "below": operator.lt}


class NotTestableError(Exception):
    """The results lack something that a claim is about."""


@dataclass(frozen=True)
class Claim:
    """A claim holds if `measure(results)` stands in `relation` to `threshold`."""

    section: str
    statement: str
    quantity: str
    measure: Callable[[pd.DataFrame], float]
    relation: str
    threshold: float


def _select(results: pd.DataFrame, analysers: Sequence[str], bands: Sequence[int]) -> pd.DataFrame:
    rows = results[results["analyser"].isin(analysers) & results["band"].isin(bands)]
    for band in bands:
        absent = sorted(set(analysers) - set(rows.loc[rows["band"] == band, "analyser"]))
        if absent:
            who = "" if len(absent) == len(analysers) > 1 else f"{', '.join(absent)} at "
            raise NotTestableError(f"needs {who}band {band}")
    return rows


def _pooled(results: pd.DataFrame, analysers: Sequence[str], bands: Sequence[int]) -> pd.DataFrame:
    return _select(results[results["dataset"] == POOLED], analysers, bands)


def _full_bands(results: pd.DataFrame, least: int) -> list[int]:
    bands = sorted({band for band in results["band"] if band <= HIGHEST_FULL_BAND})
    if len(bands) < least:
        raise NotTestableError(f"needs {least} bands up to {HIGHEST_FULL_BAND}")
    return bands


def _everyone(results: pd.DataFrame, *needed: str) -> list[str]:
    return sorted({*PANEL, *needed, *results["analyser"]})


def _best_change(analysers: Sequence[str], bands: Sequence[int], results: pd.DataFrame) -> float:
    return float(_pooled(results, analysers, bands)["delta"].max())


def _accuracy_rank(analyser: str, results: pd.DataFrame) -> float:
    rows = _pooled(results, _everyone(results), [results["band"].max()])
    accuracy = rows.set_index("analyser")["original"]
    return float(accuracy.rank(ascending=False, method="min")[analyser])


def _change_rank(analysers: Sequence[str], best_first: bool, results: pd.DataFrame) -> float:
    """The last place that any of `analysers` takes, by mean change over the bands."""
    rows = _pooled(results, _everyone(results, *analysers), _full_bands(results, 2))
    changes = rows.groupby("analyser")["delta"].mean().round(6)
    return float(changes.rank(ascending=not best_first, method="max")[list(analysers)].max())


def _trend(results: pd.DataFrame) -> float:
    changes = _pooled(results, PANEL, _full_bands(results, 3)).groupby("band")["delta"].mean()
    return float(changes.reset_index().corr(method="spearman").to_numpy()[0, 1])


def _count_within(loss: float, band: int, results: pd.DataFrame) -> float:
    return float((_pooled(results, PANEL, [band])["delta"] >= -loss).sum())


def _improved(band: int, results: pd.DataFrame) -> pd.DataFrame:
    rows = _select(results[results["dataset"] != POOLED], PANEL, [band])
    return rows[rows["delta"] > 0]


def _analysers_improved(band: int, results: pd.DataFrame) -> float:
    return float((_improved(band, results)["analyser"].value_counts() >= SEVERAL).sum())


def _datasets_improved(band: int, results: pd.DataFrame) -> float:
    return float(_improved(band, results)["dataset"].nunique())


def _lingpipe_loses(section: str, loss: float, band: int, margin: float = MARGIN) -> Claim:
    return Claim(
        section,
        f"LingPipe loses no more than {loss:g} points at {band}% compression",
        f"change of char_lm at band {band}",
        partial(_best_change, ["char_lm"], [band]),
        "at least",
        -(loss + margin),
    )


def _analysers_within(count: int, loss: int, band: int) -> Claim:
    return Claim(
        "conclusion",
        f"{count} analysers reach {band}% compression within a {loss}-point loss",
        f"number of the seven with a change of at least -{loss} at band {band}",
        partial(_count_within, loss, band),
        "at least",
        count,
    )


def _never_within_a_point(paper_name: str, analyser: str) -> Claim:
    return Claim(
        "conclusion",
        f"{paper_name} loses over 1 point at every rate",
        f"best change of {analyser} at bands 10 to 50",
        partial(_best_change, [analyser], [10, 15, 20, 25, 30, 50]),
        "below",
        -1,
    )


CLAIMS = (
    _lingpipe_loses("abstract", 0, 20),
    _lingpipe_loses("abstract", 1.3, 50),
    _lingpipe_loses("abstract and conclusion", 3.3, 75),
    Claim(
        "abstract",
        "LingPipe is the most accurate analyser",
        "rank of char_lm by uncompressed accuracy",
        partial(_accuracy_rank, "char_lm"),
        "at most",
        1,
    ),
    Claim(
        "abstract and conclusion",
        "Compression harms the other analysers more than LingPipe",
        "rank of char_lm, best first, by mean change over bands up to 50",
        partial(_change_rank, ["char_lm"], True),
        "at most",
        1,
    ),
    Claim(
        "abstract and conclusion",
        "Much of a text can go with little loss, given the right analyser",
        "best change among the seven at band 50",
        partial(_best_change, PANEL, [50]),
        "at least",
        -2,
    ),
    Claim(
        "conclusion",
        "Accuracy falls as compression rises",
        "Spearman correlation of band and panel mean over bands up to 50",
        _trend,
        "at most",
        -0.8,
    ),
    Claim(
        "conclusion",
        "Sentiment140 loses the most",
        "rank of maxent, worst first, by mean change over bands up to 50",
        partial(_change_rank, ["maxent"], False),
        "at most",
        1,
    ),
    Claim(
        "conclusion",
        "Stanford and Sentiment140 are the two weakest under compression",
        "later rank of distilbert and maxent, worst first, by mean change over bands up to 50",
        partial(_change_rank, [NEURAL_ANALYSER, "maxent"], False),
        "at most",
        2,
    ),
    _never_within_a_point("Sentiment140", "maxent"),
    _never_within_a_point("Stanford", NEURAL_ANALYSER),
    _analysers_within(6, 1, 10),
    _analysers_within(5, 1, 20),
    _analysers_within(2, 1, 30),
    _analysers_within(5, 2, 30),
    _lingpipe_loses("conclusion", 2, 50, margin=0),
    _analysers_within(4, 3, 50),
    Claim(
        "conclusion",
        "Two analysers improve on several data sets at 15% compression",
        f"number of the seven that improve on {SEVERAL} or more data sets at band 15",
        partial(_analysers_improved, 15),
        "at least",
        2,
    ),
    Claim(
        "conclusion",
        "Some analyser improves on nine data sets at 30% compression",
        "number of data sets on which one of the seven improves at band 30",
        partial(_datasets_improved, 30),
        "at least",
        9,
    ),
)


def _judge(claim: Claim, results: pd.DataFrame) -> tuple[float | None, str, str]:
    try:
        figure = round(claim.measure(results), 6)
    except NotTestableError as lack:
        return None, "not testable", str(lack)
    return figure, "held" if RELATIONS[claim.relation](figure, claim.threshold) else "not held", ""


def judge_claims(ours: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    """Apply every rule to our results and, as a check on the rule, to the paper's own tables.

    Both frames have the columns `dataset, band, analyser, delta, original`.
    """
    same_data = set(ours["dataset"]) == set(paper["dataset"])
    rows = []
    for claim in CLAIMS:
        figure, verdict, reason = _judge(claim, ours)
        if not same_data and not reason:
            verdict, reason = "not testable", "needs the paper's twelve categories"
        paper_figure, paper_verdict, _ = _judge(claim, paper)
        rows.append(
            {
                "section": claim.section,
                "claim": claim.statement,
                "rule": f"{claim.quantity} is {claim.relation} {claim.threshold:g}",
                "figure": figure,
                "verdict": verdict,
                "reason": reason,
                "paper_figure": paper_figure,
                "paper_verdict": paper_verdict,
            }
        )
    return pd.DataFrame(rows).astype({"figure": float, "paper_figure": float})
