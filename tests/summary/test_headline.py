"""Verdicts changed, tokens, stars and classifiers, and the rows published beside them."""

import subprocess

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

from parsec_text.measure.statistics import paired_p_value
from parsec_text.summary import scope
from parsec_text.summary.committed import published_tables
from parsec_text.summary.comparison import comparison_table
from parsec_text.summary.curves import column_figure
from parsec_text.summary.files import Files
from parsec_text.summary.names import STRONG
from parsec_text.summary.published import published_rows
from summary.synthetic import Run, make_study

POOL = ["Baby", "Toys"]
STUDY = make_study(
    {method: [50, 75] for method in ("llmlingua2", "random", "shorten", "word_weights")},
    [*POOL, "stars"],
    [*STRONG, "vader"],
    pairs=[("word_weights", "random")],
    classifiers=("gist_reading",),
    display_names={"shorten": "Ours & best"},
    summaries=("comparison",),
    resamples=2000,
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    return Run(folder, STUDY, reviews=360).summarise("accuracy", "comparison")


def row_of(run, table, **cells):
    (row,) = run.table(table).merge(pd.DataFrame([cells])).to_dict("records")
    return row


def bootstrap(raw, columns, figure):
    """The interval of a figure of some columns' totals, by drawing reviews one at a time."""
    generator, totals = np.random.default_rng(0), 0
    per_review = raw.groupby(["dataset", "label", "review"])[columns].sum()
    for _, stratum in per_review.groupby(["dataset", "label"]):
        totals += generator.choice(stratum.to_numpy(), (2000, len(stratum))).sum(axis=1)
    return np.percentile(figure(*totals.T), [2.5, 97.5])


def test_the_headline_is_the_users_or_the_strong_or_the_light_analysers():
    def leading(analysers, chosen=()):
        study = make_study({"random": [50]}, analysers=analysers, headline=chosen)
        return scope.headline(study), scope.judged_by(study, scope.headline(study))

    assert leading(["afinn", "mine", "vader"]) == ("panel_mean", "the mean over AFINN and VADER")
    assert leading(["afinn", "flan_t5", "vader"]) == ("flan_t5", "FLAN-T5")
    assert leading(["mine"]) == ("mine", "mine")
    chosen = leading(["flan_t5", "mine", "vader"], ("mine", "vader"))
    assert chosen == ("headline_mean", "the mean over mine and VADER")


def test_the_mean_of_the_strong_analysers_matches_a_plain_bootstrap(run):
    row = row_of(run, "headline", dataset="all", method="random", band=75, analyser="headline_mean")
    raw = run.verdicts("random", 75, STRONG, POOL)
    raw["changed"] = (raw["original"] != raw["compressed"]) * 100 / len(raw)
    assert (row["n"], row["members"]) == (600, "bert_stars distilbert flan_t5")
    assert row["changed"] == pytest.approx(raw["changed"].sum(), abs=5e-4)
    assert row["delta"] == pytest.approx(100 * raw["gain"].mean(), abs=5e-4)
    expected = bootstrap(raw, ["changed"], lambda changed: changed)
    assert [row["changed_low"], row["changed_high"]] == pytest.approx(expected, abs=0.25)
    assert row["tokens_saved"] == 38
    expected = bootstrap(raw, ["tokens_original", "tokens"], lambda a, b: 100 - 100 * b / a)
    assert [row["tokens_low"], row["tokens_high"]] == pytest.approx(expected, abs=0.2)


def test_a_set_with_a_middle_stands_apart_and_its_middle_has_no_accuracy(run):
    row = row_of(run, "headline", dataset="stars", method="random", band=75, analyser="vader")
    raw = run.verdicts("random", 75, ["vader"], ["stars"])
    sided = raw[raw["label"] != 0]
    assert (row["n"], len(sided)) == (300, 200)
    assert row["changed"] == pytest.approx(
        100 * (raw["original"] != raw["compressed"]).mean(), abs=5e-4
    )
    assert row["delta"] == pytest.approx(100 * sided["gain"].mean(), abs=5e-4)
    assert row["ci_low"] < row["delta"] < row["ci_high"]
    assert np.isnan(row["tokens_saved"])
    for table in ("headline", "accuracy", "stars", "classifiers", "paired_tests", "paired_changes"):
        assert set(run.table(table).query("dataset == 'all'")["n"]) == {600}


def test_stars_kept_and_their_drift(run):
    assert set(run.table("stars")["analyser"]) == {"bert_stars"}
    row = row_of(run, "stars", dataset="stars", method="random", band=75)
    raw = run.verdicts("random", 75, ["bert_stars"], ["stars"])
    before, after = raw["class_original"], raw["class_compressed"]
    expected = {
        "same": 100 * (before == after).mean(),
        "shift": after.mean() - before.mean(),
        "growth": 100 * (after.isin([1, 5]).mean() - before.isin([1, 5]).mean()),
    }
    assert row["extremes"] == 40
    for name, figure in expected.items():
        assert row[name] == pytest.approx(figure, abs=5e-4)
        assert row[f"{name}_low"] < figure < row[f"{name}_high"]


def test_a_methods_own_reading_is_judged_beside_the_analysers(run):
    own = row_of(run, "classifiers", dataset="stars", analyser="gist_reading")
    assert own["ci_low"] < own["accuracy"] == 90 < own["ci_high"]
    flan = {"dataset": "all", "analyser": "flan_t5"}
    before = row_of(run, "headline", **flan, method="random", band=50)["original"]
    assert row_of(run, "classifiers", **flan)["accuracy"] == before


def test_verdicts_changed_are_tested_in_pairs(run):
    row = row_of(run, "paired_changes", dataset="stars", band=75, analyser="flan_t5")
    ours, theirs = (
        run.verdicts(method, 75, ["flan_t5"], ["stars"])
        .eval("original != compressed")
        .to_numpy(int)
        for method in ("word_weights", "random")
    )
    assert row["difference"] == pytest.approx(100 * (ours - theirs).mean(), abs=5e-4)
    assert row["ci_low"] < row["difference"] < row["ci_high"] < 0
    assert row["p"] == pytest.approx(paired_p_value(ours - theirs), rel=0.01)


def test_what_a_method_saw_is_true_or_unknown(run):
    seen = run.table("headline").query("analyser == 'vader'").groupby("method")["seen"].first()
    assert seen[["random", "shorten", "word_weights"]].tolist() == ["no", "unknown", "yes"]
    assert "What Ours \\& best saw in training or tuning is not recorded" in run.text(
        "comparison.tex"
    )


def test_a_paper_gets_a_table_and_a_figure_of_one_column(run):
    latex = run.text("comparison.tex")
    assert latex.startswith("\\begin{table}\n")
    assert "Judged by the mean over BERT stars, DistilBERT and FLAN-T5." in latex
    assert "\\textit{stars: 75\\% asked for}" in latex
    for name in ("comparison.tex", "comparison.md", "overview.md"):
        assert "LLMLingua-2 small" in run.text(name)
        assert "llmlingua2" not in run.text(name)
    image = imread(run.folder / "figures/comparison.png")
    assert image.shape[1] == 990
    # Nothing runs off either edge.
    assert (image[:, [0, -1], :3] == 1).all()


def beside(run, tmp_path, datasets=POOL, analysers=STRONG, reviews=360):
    study = make_study(
        {"truncate": [75], "random": [75]}, datasets, analysers, summaries=("comparison",)
    )
    own = Run(tmp_path, study, reviews).summarise("accuracy")
    tables = {"neural": {path.name: path.read_bytes() for path in run.folder.glob("tables/*.csv")}}
    return own, published_rows(study, Files(own.inputs(), []), tables)


def test_published_rows_stand_beside_a_study_of_the_same_samples(run, tmp_path):
    own, rows = beside(run, tmp_path)
    rows = rows[rows["analyser"] == "headline_mean"]
    assert rows["method"].tolist() == ["llmlingua2", "shorten", "word_weights"]
    keys = {"dataset": "all", "method": "llmlingua2", "band": 75, "analyser": "headline_mean"}
    expected = row_of(run, "headline", **keys) | {"reached": True, "study": "neural"}
    assert rows.iloc[0].to_dict() == expected
    ours = own.table("headline").query("analyser == 'headline_mean'").assign(study="")
    both = pd.concat([ours, rows], ignore_index=True)
    legend = {text.get_text() for text in column_figure(own.study, both).legends[0].texts}
    assert {"LLMLingua-2 small‡", "Truncation", "‡ published figures"} <= legend
    markdown = comparison_table(own.study, both).markdown()
    assert "LLMLingua-2 small‡" in markdown
    assert "Truncation" in markdown and "Truncation‡" not in markdown


def test_fewer_data_sets_and_analysers_get_the_mean_of_their_published_rows(run, tmp_path):
    _, rows = beside(run, tmp_path, ["Toys"], ["distilbert", "flan_t5", "mine"])
    assert set(rows["analyser"]) == {"headline_mean", "distilbert", "flan_t5"}
    row = rows.set_index(["method", "analyser"]).loc["llmlingua2", "headline_mean"]
    raw = run.verdicts("llmlingua2", 75, ["distilbert", "flan_t5"], ["Toys"])
    assert row["delta"] == pytest.approx(100 * raw["gain"].mean(), abs=1e-3)
    assert row["changed"] == pytest.approx(
        100 * (raw["original"] != raw["compressed"]).mean(), abs=1e-3
    )
    assert (row["n"], row["rate"]) == (300, 76)
    assert pd.isna(row["ci_low"])
    figures = rows[["original", "compressed", "delta", "changed"]]
    assert figures.equals(figures.round(3))


def test_other_samples_get_no_published_rows(run, tmp_path):
    assert beside(run, tmp_path, reviews=366)[1].empty


def test_only_committed_or_untouched_tables_count_as_published(tmp_path):
    tables = tmp_path / "results/neural/tables"
    tables.mkdir(parents=True)
    for name in ("samples", "accuracy", "headline"):
        (tables / f"{name}.csv").write_text("published")
    assert list(published_tables(STUDY, tmp_path)) == ["neural"]
    tables.with_name("work").mkdir()
    assert published_tables(STUDY, tmp_path) == {}
    git = ["git", "-C", tmp_path, "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Results"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    (tables / "headline.csv").write_text("run again")
    assert published_tables(STUDY, tmp_path)["neural"]["headline.csv"] == b"published"
