import datetime
import decimal
import gzip
import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from parsec_text.errors import InputError
from parsec_text.files.labelled import read_labelled
from parsec_text.files.opening import open_reviews

TEXT_TYPES = [pa.string(), pa.large_string(), pa.binary(), pa.dictionary(pa.int32(), pa.string())]


@pytest.mark.parametrize("kind", TEXT_TYPES, ids=str)
def test_parquet_keeps_types_nulls_and_metadata(tmp_path, through, kind):
    columns = {
        "price": [decimal.Decimal("1.50"), None, None] * 4000,
        "text": pa.array(["one two three", None, "it broke"] * 4000, kind),
        "tags": [["a"], [], None] * 4000,
        "label": [True, None, False] * 4000,
    }
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table(columns, metadata={"made": "today"}), path, compression="zstd")
    before = pq.read_table(path)
    result = through(path)
    after = pq.read_table(io.BytesIO(result.output))
    assert result.texts == ["one two three", "", "it broke"] * 4000
    assert after.schema.equals(before.schema, check_metadata=True)
    assert after.drop_columns("text").equals(before.drop_columns("text"))
    assert after["text"].cast(pa.string()).to_pylist() == ["one two", None, "it broke"] * 4000
    added = pq.read_table(io.BytesIO(through(path, output_column="short").output))
    assert added.drop_columns("short").to_pylist() == before.to_pylist()
    assert added["short"].to_pylist() == after["text"].to_pylist()
    assert read_labelled(path).labels.tolist() == [1, -1] * 4000


def test_parquet_without_rows(tmp_path, through):
    pq.write_table(pa.table({"text": pa.array([], pa.string())}), tmp_path / "a.parquet")
    assert pq.read_table(io.BytesIO(through(tmp_path / "a.parquet").output)).shape == (0, 1)


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "kept on both sheets"])
    sheet = book.create_sheet("Data")
    for row in (
        ["Reviews"],
        [],
        ["id", "Review", "Stars", "when", "double"],
        ["007", "=1+1 <is> two", 5, datetime.date(2024, 1, 2), "=C4*2"],
        [],
        [8, None, 3],
        [9, "12 & surplus", 1],
        [10, "kept on both sheets", 2],
    ):
        sheet.append(row)
    sheet["B4"].data_type = "s"
    sheet["B4"].font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "plain.xlsx")
    # openpyxl stores no result for a formula, but Excel does.
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as old,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w") as new,
    ):
        for name in old.namelist():
            data = old.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            new.writestr(name, data.replace(b"<v/>", b"<v>10</v>"))
    return tmp_path / "a.xlsx"


def test_xlsx_changes_only_the_text_cells(workbook, through):
    result = through(workbook)
    assert result.texts == ["=1+1 <is> two", "", "12 & surplus", "kept on both sheets"]
    before, after = map(openpyxl.load_workbook, (workbook, io.BytesIO(result.output)))
    changed = {
        new.coordinate: (new.value, new.data_type)
        for name in before.sheetnames
        for old_row, new_row in zip(before[name].rows, after[name].rows, strict=True)
        for old, new in zip(old_row, new_row, strict=True)
        if (old.value, old.number_format) != (new.value, new.number_format)
    }
    assert changed == {"B4": ("=1+1 <is>", "s"), "B7": ("12 &", "s"), "B8": ("kept on", "s")}
    assert after["Data"]["B4"].font.bold
    results = openpyxl.load_workbook(io.BytesIO(result.output), data_only=True)
    assert results["Data"]["E4"].value == 10
    parts = zipfile.ZipFile(io.BytesIO(result.output))
    assert not any(b"surplus" in parts.read(name) for name in parts.namelist())


def test_xlsx_output_column(workbook, through):
    output = io.BytesIO(through(workbook, output_column="short").output)
    rows = list(openpyxl.load_workbook(output, read_only=True)["Data"].values)
    assert [(row[1], row[5]) for row in rows[2:4]] == [
        ("Review", "short"),
        ("=1+1 <is> two", "=1+1 <is>"),
    ]


def test_xlsx_formulas_are_not_overwritten(workbook, through):
    with pytest.raises(InputError, match="cell E4 of sheet 'Data' is a formula"):
        through(workbook, "double", transform=lambda bs: ([""] * len(b) for b in bs))


def test_xlsx_gzipped_and_labelled(tmp_path, workbook):
    with open_reviews(workbook) as table:
        table.save(iter, tmp_path / "b.xlsx.gz")
    assert gzip.decompress((tmp_path / "b.xlsx.gz").read_bytes()).startswith(b"PK")
    assert read_labelled(tmp_path / "b.xlsx.gz").labels.tolist() == [1, -1, -1]
