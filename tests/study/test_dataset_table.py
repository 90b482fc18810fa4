import pytest

from parsec_text.errors import InputError
from parsec_text.study.datasets import Dataset, read_datasets


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "sets.tsv"
    path.write_bytes(
        "\ufeffName\tFormat\tFiles\t\t\r\ncafés\ttable\ta b.csv\t\t\r\n\t\t\r\n".encode()
    )
    assert read_datasets(path) == {"cafés": Dataset("table", ["a b.csv"], {})}


@pytest.mark.parametrize("name", ["all", ".hidden", "a/b", "{x}", "a\x1b[0m"])
def test_a_name_that_cannot_be_a_folder_is_refused(name, tmp_path):
    (tmp_path / "sets.tsv").write_text(f"name\tformat\tfiles\n{name}\ttable\ta.csv\n")
    with pytest.raises(InputError, match=r"line 2: .* can't name a data set"):
        read_datasets(tmp_path / "sets.tsv")
