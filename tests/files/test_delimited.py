import codecs
import csv
import gzip
import io
import random

import pytest

from parsec_text.errors import InputError

CLEAN = 'id,Text,stars\n007,"Isn’t good, café",1\n"NA",Works very well,5.0\n1e5,,3\n'
CUT = 'id,Text,stars\n007,"Isn’t good,",1\n"NA",Works very,5.0\n1e5,,3\n'
TEXTS = ["Isn’t good, café", "Works very well", ""]


def with_delimiter(text, mark):
    return text.replace(",", mark).replace(f"good{mark}", "good,")


FORMS = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cp1252": lambda text: text.encode("cp1252"),
    "utf16": lambda text: with_delimiter(text, "\t").encode("utf-16"),
    "utf16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf16 without bom": lambda text: text.encode("utf-16-le"),
    "semicolons": lambda text: with_delimiter(text, ";").encode(),
    "sep line": lambda text: ("sep=|\n" + with_delimiter(text, "|")).encode(),
    "capitals": lambda text: text.replace("Text", " TEXT ").encode(),
    "title": lambda text: ("Reviews\n\n" + text).encode(),
    "padded title": lambda text: ("Reviews,,\nExported,2024-01-05,\n,,\n" + text).encode(),
    "empty rows": lambda text: text.replace("1\n", "1\n\n,,\n").encode() + b"\n",
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("name", ["a.csv", "unnamed"])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_only_the_text_changes_however_the_file_was_saved(write, through, form, name):
    result = through(write(name, form(CLEAN)))
    assert result.texts == TEXTS
    assert result.output == form(CUT)


def test_gzip_is_found_by_content(write, through):
    assert through(write("a.csv", gzip.compress(CLEAN.encode()))).output == CUT.encode()


def test_output_column_is_added_last(write, through):
    path = write("a.csv", 'Title\ntext,n\r\n"a, b c",007\r\n,\r\nd e f,NA')
    expected = b'Title\ntext,n,short\r\n"a, b c",007,"a, b"\r\n,,\r\nd e f,NA,d e'
    assert through(path, output_column="short").output == expected
    with pytest.raises(InputError, match="'N' exists already"):
        through(path, output_column="N")


def test_an_emptied_single_column_keeps_its_row(write, through):
    result = through(write("a.csv", "text\nfine\n"), transform=lambda bs: ([""] for _ in bs))
    assert result.output == b'text\n""\n'


@pytest.mark.parametrize("header", ["", "text\tlabel\n"])
def test_stray_quotes_in_a_tsv_swallow_no_row(write, through, header):
    texts = ['"Best one yet', "it is fine", 'cable is 6"', '"Nice" they said', '"never closed']
    path = write("a.tsv", header + "".join(f"{text}\t1\n" for text in texts))
    assert through(path).texts == texts
    assert through(path, transform=iter).output == path.read_bytes()


def test_a_tsv_cell_never_gains_an_opening_quote(write, through):
    path = write("a.tsv", 'so "very good" it is\t1\n')
    result = through(path, transform=lambda batches: (['"very is'] for _ in batches))
    assert list(csv.reader([result.output.decode()], delimiter="\t")) == [[' "very is', "1"]]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("seed", range(15))
def test_agrees_with_the_csv_module(write, through, small_blocks, delimiter, seed):
    rng = random.Random(seed)
    pieces = ["word", " ", '"', ",", ";", "\n", "\r\n", "é", "😀", "007"]

    def cell():
        return "".join(rng.choices(pieces, k=rng.randrange(8)))

    rows = [["id", "text", "note"]] + [[str(n), f"w{cell()}", cell()] for n in range(60)]
    saved = io.StringIO()
    quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(rows)
    path = write("a.csv", saved.getvalue())
    result = through(path, transform=lambda bs: [[text[::-1] for text in b] for b in bs])
    assert result.texts == [row[1] for row in rows[1:]]
    read = csv.reader(io.StringIO(result.output.decode(), newline=""), delimiter=delimiter)
    assert list(read)[1:] == [[n, text[::-1], note] for n, text, note in rows[1:]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('2,"never closed\n3,fine\n', "a quote is never closed"),
        ('2,"never closed\n3,"fine"\n', "a quote is never closed"),
        ("2,one,too many\n", "too many fields: 3 instead of 2"),
        ("2\n", "too few fields: 1 instead of 2"),
    ],
)
def test_a_broken_row_is_named(write, through, small_blocks, row, cause):
    path = write("a.csv", "id,text\n" + '1,"two\nlines"\n' * 20 + row)
    with pytest.raises(InputError, match=f"a.csv, line 42: {cause}"):
        through(path)


@pytest.mark.parametrize(
    ("content", "column", "rows"),
    [
        ("Summary,Text\nGood one,It works\n", "Text", 1),
        ("title,text\nA very long title here,Fine\n", "text", 1),
        (",review_body,n\n0,Fine,1\n", "review_body", 1),
        ("id,What did you think of it?\n1,It was rather good\n", "What did you think of it?", 1),
        ("review,comment\n5,It works\n", "comment", 1),
        ("review\nGood, cheap\nBad\n", "review", 2),
        ("Great,positive\nIt broke at once,negative\n", "1", 2),
        ("id,kind,opinion\na,review,It is fine\nb,note,Not so good\n", "opinion", 2),
    ],
)
def test_the_text_column_is_found(write, through, content, column, rows):
    result = through(write("a.csv", content))
    assert (result.table.text_column, len(result.texts)) == (column, rows)


def test_an_unclear_text_column_lists_the_choices(write, through):
    path = write("a.csv", "pros,cons\nIt is quite cheap,It is very loud\n")
    with pytest.raises(InputError, match="--text-column from 'pros', 'cons'"):
        through(path)
    with pytest.raises(InputError, match="no column is named 'body'"):
        through(path, "body")
    assert through(path, "CONS").texts == through(path, "2").texts == ["It is very loud"]
