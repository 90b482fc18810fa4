import pandas as pd
import pytest

from parsec_text.summary.names import PANEL
from parsec_text.summary.targets import targets_table
from summary.synthetic import make_plan

QUARTER = "change of panel_mean, against a quarter of the rival's loss"
LEAD = "lower bound of the lead in panel_mean"


def verdicts(rival="llmlingua2", band=75, vader=0.0, agreement=95.0, size=10, panel=PANEL, **test):
    test = {"rate": band + 1.5, "rival_rate": band + 1.5, "delta": 0.0, "ci_low": 0.1} | test
    names = {"method": "plus", "band": band, "analyser": "panel_mean"}
    ours = names | {"rate": test["rate"], "delta": test["delta"], "agreement": agreement}
    pooled = [ours, ours | {"method": rival, "agreement": 95.0}]
    pooled += [ours | {"analyser": a, "delta": vader if a == "vader" else 0.0} for a in panel]
    test |= {"rival": rival, "rival_delta": -4.0}
    test |= {"reached": test["rate"] >= band - 1, "rival_reached": True}
    table = targets_table(
        make_plan({"plus": [band], rival: [band]}, analysers=panel),
        pd.DataFrame(pooled),
        pd.DataFrame([names | test | {"analyser": a} for a in ("panel_mean", *panel)]),
        pd.DataFrame({"method": "plus", "bytes": [1, size]}),
    )
    return dict(zip(table.rows["target"], table.rows["verdict"], strict=True))


@pytest.mark.parametrize(
    ("target", "context", "setting", "just_met", "just_missed"),
    [
        ("change of panel_mean", {}, "delta", 0.0, -0.001),
        ("change of panel_mean", {"band": 90}, "delta", -0.5, -0.501),
        ("change of panel_mean", {}, "rate", 74.0, 73.9),
        ("change of the worst of the seven", {}, "vader", -0.5, -0.501),
        ("change of the worst of the seven", {"band": 90}, "vader", -2.0, -2.001),
        ("words removed (%)", {}, "rate", 76.0, 75.999),
        (QUARTER, {}, "delta", -1.0, -1.001),
        (QUARTER, {"rival": "parsec"}, "rate", 76.0, 75.999),
        (LEAD, {"rival": "word_weights"}, "ci_low", 0.001, 0.0),
        ("mean agreement (%)", {}, "agreement", 95.0, 94.999),
        ("largest file (bytes)", {}, "size", 1_000_000, 1_000_001),
    ],
)
def test_each_target_turns_at_its_bound(target, context, setting, just_met, just_missed):
    assert verdicts(**context, **{setting: just_met})[target] == "met"
    assert verdicts(**context, **{setting: just_missed})[target] == "missed"


def test_targets_without_their_inputs_are_left_out():
    unconditional = {"words removed (%)", "largest file (bytes)"}
    assert set(verdicts(band=20)) == unconditional
    assert set(verdicts(panel=["vader"])) == unconditional
    assert QUARTER not in verdicts(rival="parsec", band=90)
    assert "change of distilbert" not in verdicts()
