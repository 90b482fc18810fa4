import pandas as pd
import pytest

from parsec_text.summary.claims import judge_claims
from summary.synthetic import RESOURCES


@pytest.fixture
def paper():
    changes, analysers = (
        pd.read_csv(RESOURCES / f"paper_{name}.tsv", sep="\t") for name in ("changes", "analysers")
    )
    return changes.merge(analysers)


def verdict(ours, paper, words):
    claims = judge_claims(ours, paper)
    (row,) = claims[claims["claim"].str.contains(words)].itertuples()
    return row


def test_the_papers_cells_average_to_its_averages(paper):
    keys = ["band", "analyser"]
    means = paper[paper["dataset"] != "all"].groupby(keys)["delta"].agg(["mean", "size"])
    printed = paper[paper["dataset"] == "all"].set_index(keys)["delta"]
    assert means["size"].tolist() == [12] * 48
    assert (means["mean"] - printed).abs().max() < 0.11


def test_the_papers_tables_bear_out_all_but_its_count_of_nine(paper):
    claims = judge_claims(paper, paper).set_index("claim")
    assert claims.loc[claims["verdict"] != "held", "verdict"].to_dict() == {
        "LingPipe is the most accurate analyser": "not testable",
        "Some analyser improves on nine data sets at 30% compression": "not held",
    }


def test_every_rule_can_fail(paper):
    ours = paper[paper["band"] < 75]
    ours = pd.concat([ours, ours[ours["band"] == 50].assign(band=75)])
    level = ours["analyser"].map({"char_lm": -30, "maxent": -1, "distilbert": -1}).fillna(-20)
    ours = ours.assign(delta=level + ours["band"] / 100, original=level + 90)
    ours["delta"] -= 3 * (ours["band"] == 50)
    assert set(judge_claims(ours, paper)["verdict"]) == {"not held"}


@pytest.mark.parametrize(("delta", "expected"), [(-3.8, "held"), (-3.801, "not held")])
def test_a_stated_loss_has_half_a_point_of_margin(paper, delta, expected):
    ours = paper.assign(delta=paper["delta"].mask(paper["band"] == 75, delta))
    row = verdict(ours, paper, "at 75%")
    assert (row.verdict, row.paper_verdict) == (expected, "held")


def test_the_most_accurate_analyser_is_found(paper):
    ours = paper[paper["band"] < 75]
    ours = ours.assign(original=80.0 + (ours["analyser"] == "char_lm"))
    assert verdict(ours, paper, "most accurate").verdict == "held"


def test_what_a_study_lacks_is_named(paper):
    ours = paper[(paper["analyser"] != "distilbert") & (paper["band"] != 15)]
    assert verdict(ours, paper, "two weakest").reason == "needs distilbert at band 10"
    assert verdict(ours, paper, "several").reason == "needs band 15"


def test_other_data_sets_test_no_claim(paper):
    ours = paper[paper["dataset"].isin(["Baby", "all"])]
    assert set(judge_claims(ours, paper)["verdict"]) == {"not testable"}
