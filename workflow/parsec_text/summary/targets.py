"""The targets set for `plus` before it was built, each checked by number."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from parsec_text.summary.names import (
    NEURAL_ANALYSER,
    PANEL,
    PANEL_MEAN,
    RATE_SLACK,
    REACH_SLACK,
    SUBJECTS,
)
from parsec_text.summary.plan import Plan
from parsec_text.summary.tables import DECIMALS, Table

# The least change, by band: of the panel mean, of the worst of the seven, of distilbert.
FLOORS = {50: (0.0, -0.5, -0.5), 75: (0.0, -0.5, -1.5), 90: (-0.5, -2.0, -3.5)}
RIVALRY_BANDS = (75, 90)
QUARTER_OF = {("llmlingua2", 75), ("llmlingua2", 90), ("parsec", 75)}
MOST_BYTES = 1_000_000
MOST_FIT_SECONDS = 30.0
RELATIONS = {"at least": operator.ge, "above": operator.gt, "at most": operator.le}
COLUMNS = ["method", "band", "target", "rival", "figure", "relation", "bound", "verdict", "note"]


class Check(NamedTuple):
    """`void` is a reason why the target is missed whatever its figure."""

    method: str
    band: int | None
    target: str
    rival: str
    figure: float
    relation: str
    bound: float
    void: str = ""
    note: str = ""


def rivalries(plan: Plan) -> list[tuple[str, str]]:
    rivals = [method for method in plan.main_methods if plan.base[method] not in SUBJECTS]
    return [(method, rival) for method in _subjects(plan) for rival in rivals]


def targets_table(
    plan: Plan, pooled: pd.DataFrame, tests: pd.DataFrame, fits: pd.DataFrame
) -> Table:
    """`pooled` is from accuracy.csv and panel.csv; `tests` are the `rivalries`' differences."""
    if not set(PANEL) <= set(plan.analysers):
        pooled, tests = (rows[rows["analyser"] != PANEL_MEAN] for rows in (pooled, tests))
    checks: list[Check] = []
    for method in _subjects(plan):
        for band in sorted(plan.bands[method]):
            at_band = pooled[pooled["band"] == band]
            checks += _floors(method, band, at_band[at_band["method"] == method])
            against = tests[(tests["method"] == method) & (tests["band"] == band)]
            for _, rows in against.groupby("rival"):
                checks += _against_rival(rows, at_band)
        largest = fits.loc[fits["method"] == method, "bytes"].max()
        checks.append(
            Check(method, None, "largest file (bytes)", "", largest, "at most", MOST_BYTES)
        )
    return Table(
        _judge(checks),
        "The targets for plus, pooled over the data sets. Changes are in points.",
        [
            "A target is missed, whatever its figure, if the method falls short of the band or "
            f"removes over {RATE_SLACK} points less than the rival.",
            "Targets that need a method, band or analyser outside this study are left out.",
        ],
        decimals=DECIMALS,
    )


def timing_targets(plan: Plan, fits: pd.DataFrame) -> pd.DataFrame:
    slowest = fits.groupby("method")["fit_seconds"].max()
    return _judge(
        [
            Check(name, None, "slowest fit (s)", "", slowest[name], "at most", MOST_FIT_SECONDS)
            for name in _subjects(plan)
        ]
    )


def _subjects(plan: Plan) -> list[str]:
    return [method for method in SUBJECTS if method in plan.methods]


def _floors(method: str, band: int, rows: pd.DataFrame) -> Iterator[Check]:
    if band not in FLOORS or rows.empty:
        return
    void = "" if rows["rate"].iloc[0] >= band - REACH_SLACK else "band not reached"
    changes = dict(zip(rows["analyser"], rows["delta"], strict=True))
    mean, worst, neural = FLOORS[band]

    def check(name: str, analyser: str, floor: float, note: str = "") -> Check:
        figure = changes[analyser]
        return Check(method, band, f"change of {name}", "", figure, "at least", floor, void, note)

    if PANEL_MEAN in changes:
        weakest = min(PANEL, key=changes.__getitem__)
        yield check(PANEL_MEAN, PANEL_MEAN, mean)
        yield check("the worst of the seven", weakest, worst, note=weakest)
    if NEURAL_ANALYSER in changes:
        yield check(NEURAL_ANALYSER, NEURAL_ANALYSER, neural)


def _against_rival(tests: pd.DataFrame, pooled: pd.DataFrame) -> Iterator[Check]:
    first = tests.iloc[0]
    method, rival, band = first["method"], first["rival"], int(first["band"])
    least_rate = first["rival_rate"] - RATE_SLACK
    note = "" if first["rival_reached"] else "the rival falls short of the band"
    yield Check(
        method, band, "words removed (%)", rival, first["rate"], "at least", least_rate, "", note
    )
    if band not in RIVALRY_BANDS:
        return
    void = "" if _meets(first["rate"], "at least", least_rate) else "removes less than the rival"
    void = void if first["reached"] else "band not reached"

    def check(target: str, figure: float, relation: str, bound: float) -> Check:
        return Check(method, band, target, rival, figure, relation, bound, void, note)

    for _, test in tests[tests["analyser"].isin([PANEL_MEAN, NEURAL_ANALYSER])].iterrows():
        measure = test["analyser"]
        if (rival, band) in QUARTER_OF:
            quarter = min(test["rival_delta"], 0) / 4
            target = f"change of {measure}, against a quarter of the rival's loss"
            yield check(target, test["delta"], "at least", quarter)
        if rival == "word_weights":
            yield check(f"lower bound of the lead in {measure}", test["ci_low"], "above", 0)
        if measure == PANEL_MEAN:
            agreement = pooled[pooled["analyser"] == measure].set_index("method")["agreement"]
            yield check("mean agreement (%)", agreement[method], "at least", agreement[rival])


def _meets(figure: float, relation: str, bound: float) -> bool:
    # Judged as printed, so that a reader can check each row by eye.
    return bool(RELATIONS[relation](round(figure, DECIMALS), round(bound, DECIMALS)))


def _judge(checks: list[Check]) -> pd.DataFrame:
    rows = []
    for check in checks:
        met = not check.void and _meets(check.figure, check.relation, check.bound)
        note = "; ".join(filter(None, [check.void, check.note]))
        rows.append(check._asdict() | {"verdict": "met" if met else "missed", "note": note})
    types = {"band": "Int64", "figure": "float", "bound": "float"}
    return pd.DataFrame(rows, columns=COLUMNS).astype(types)
