import pandas as pd
import pytest
from markdown_it import MarkdownIt

from parsec_text.summary.tables import Table, read_table

NAMES = ["=1+1", "-x", "@a", "'q", "NA", "007", "a|b", "<b>_x_*y*", "[a](b)", "R&D_50%", 'é, "x"']


def test_names_survive_csv_and_are_no_formulas(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(Table(pd.DataFrame({"dataset": NAMES, "delta": -1.5})).csv().encode())
    raw = pd.read_csv(path, dtype=str, keep_default_na=False)
    assert not raw["dataset"].str.startswith(("=", "+", "-", "@")).any()
    assert set(raw["delta"]) == {"-1.500"}
    assert read_table(path)["dataset"].tolist() == NAMES


def test_names_render_as_plain_text_in_markdown():
    markdown = Table(pd.DataFrame({"dataset": NAMES})).markdown()
    tokens = MarkdownIt().enable("table").parse(markdown)
    cells = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for cell in cells for part in cell} == {"text"}
    assert ["".join(part.content for part in cell) for cell in cells] == ["dataset", *NAMES]


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("R&D_50%", r"R\&D\_50\%"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("[a]", "{[}a]"),
    ],
)
def test_names_are_escaped_in_latex(name, escaped):
    assert f"\n{escaped} \\\\\n" in Table(pd.DataFrame({"dataset": [name]})).latex()


@pytest.mark.parametrize(
    ("name", "columns"), [("Short", "lr"), ("A very long name " * 4, r"p{0.90\linewidth}r")]
)
def test_a_name_wraps_only_if_the_table_would_be_wider_than_a_papers_column(name, columns):
    latex = Table(pd.DataFrame({"method": [name], "delta": [-1.5]}), narrow=True).latex()
    assert rf"\begin{{tabular}}{{@{{}}{columns}@{{}}}}" in latex


def test_a_count_among_changes_is_shown_as_a_count():
    markdown = Table(pd.DataFrame({"figure": [3.0, -1.854, 10.0]})).markdown()
    assert markdown.replace("|", " ").split()[2:] == ["3", "-1.85", "10"]


def test_cells_have_one_spelling():
    rows = pd.DataFrame({"delta": [-1e-9, None], "p": [1.234e-30, 1], "reached": [True, False]})
    assert Table(rows).csv() == "delta,p,reached\n0.000,1.23e-30,yes\n,1,no\n"
