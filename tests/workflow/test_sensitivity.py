"""The sensitivity analysis, against what the main study's own variants give."""

import zipfile

import pytest

from parsec_text.summary.sensitivity import finding
from parsec_text.summary.tables import read_table
from workflow.tiny_study import ACCURACY, reviews

TABLES = "results/tiny_sensitivity/tables"
VARIANTS = {"same": "parsec", "compressed": "retrained", "others": "borrowed"}


@pytest.fixture(scope="module")
def analysed(finished, tmp_path_factory):
    study = finished.copy_to(tmp_path_factory.mktemp("sensitivity") / "study")
    # These film reviews have the wrong labels, so whatever learns from them is mostly wrong.
    with zipfile.ZipFile(study.path / "le miroir/movie_reviews.zip", "w") as archive:
        for number, (text, label) in enumerate(reviews(range(500, 600))):
            archive.writestr(f"movie_reviews/{'neg' if label > 0 else 'pos'}/cv{number}.txt", text)
    study.write("sources.tsv", study.read("sources.tsv") + "movie_reviews.zip\t\t\n")
    study.configure(
        methods=list(VARIANTS.values()),
        analysers=["multinomial_nb", "char_lm"],
        variants={
            VARIANTS[source]: {"method": "parsec", "analysers_learn_from": source}
            for source in ("compressed", "others")
        },
    )
    study.run("sensitivity", ACCURACY)
    return study


@pytest.fixture(scope="module")
def rows(analysed):
    table = analysed.rows(f"{TABLES}/sensitivity.csv")
    return {(row["trained_on"], row["classifier"]): row for row in table}


@pytest.mark.parametrize("classifier", ["multinomial_nb", "char_lm"])
@pytest.mark.parametrize("trained_on", VARIANTS)
def test_it_agrees_with_the_main_study(analysed, rows, trained_on, classifier):
    main = {(row["dataset"], row["method"], row["analyser"]): row for row in analysed.rows()}
    expected = main["all", VARIANTS[trained_on], classifier]
    columns = ["n", "rate", "original", "compressed", "delta", "agreement"]
    columns += ["ci_low", "ci_high"] * (trained_on == "same")
    assert [rows[trained_on, classifier][c] for c in columns] == [expected[c] for c in columns]


def test_film_classifiers_learn_from_the_films_alone(rows):
    accuracy = {key: float(row["original"]) for key, row in rows.items()}
    assert accuracy["films", "multinomial_nb"] < 30 < 70 < accuracy["same", "multinomial_nb"]


def test_each_row_stands_beside_the_papers(analysed, rows):
    table = read_table(analysed.path / TABLES / "beside_paper.csv")
    assert len(table) == 1 + len(rows) == 21
    assert table.loc[0, ["accuracy", "30"]].tolist() == [79.7, -0.5]
    assert table["gap"][1:].tolist() == pytest.approx((table["30"][1:] + 0.5).abs().tolist())
    own = table["30"][1:6]
    found = finding(table).replace("−", "-")
    assert "the paper has -0.5 points, at band 30" in found
    assert f"give from {own.max():+.1f} (" in found
    assert f") to {own.min():+.1f} (" in found


def test_the_default_target_leaves_it_out(study):
    jobs = study.run("--dry-run").jobs
    assert jobs["report_page"] == 1
    assert not [rule for rule in jobs if "sensitivity" in rule]
