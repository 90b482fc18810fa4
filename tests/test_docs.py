"""The docs' examples, run as they stand."""

import csv
import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from invented_reviews import reviews

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts, labels = reviews(800)
    with Path("reviews.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "stars"), *zip(texts, 3 + 2 * labels, strict=True)])


@pages_with("console")
def test_commands(page, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, shown = example.partition("\n")
        result = subprocess.run(
            command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
        )
        assert result.returncode == 0, result.stderr
        assert result.stdout == shown or not shown


@pages_with("pycon")
def test_python(page, folder):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_the_recipes_add_a_method_and_an_analyser_with_one_file_each(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    for name in ("workflow", "config", "resources"):
        shutil.copytree(
            ROOT / name,
            tmp_path / name,
            ignore=ignored if name != "resources" else shutil.ignore_patterns("downloads"),
        )
    method, analyser = (
        re.sub(r"(?m)^   ", "", code) for code in blocks(ROOT / "docs/architecture.md", "python")
    )
    (tmp_path / "workflow/parsec_text/methods/long_words.py").write_text(method)
    (tmp_path / "workflow/parsec_text/analysers/exclaims.py").write_text(analyser)
    study = ["methods=[long_words]", "analysers=[exclaims]", "bands=[50]", "summaries=[]"]
    table = "results/demo/tables/accuracy.csv"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "snakemake",
            table,
            "-c1",
            "--configfile=config/demo.yaml",
            "--config",
            *study,
        ],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "workflow")},
        check=True,
    )
    with (tmp_path / table).open() as file:
        row = next(csv.DictReader(file))
    assert (row["method"], row["analyser"], round(float(row["rate"]))) in {
        ("long_words", "exclaims", r) for r in (51, 52)
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower())
            assert anchor in {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}
