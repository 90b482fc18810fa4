import json
import random

import pytest

from parsec_text.errors import InputError


def test_all_but_the_text_keeps_its_spelling(write, through):
    lines = (
        '{"n":1.50, "reviewText" : "caf\\u00e9 is fine", "id": 12345678901234567890123}\r\n\r\n'
        '{"style": {"reviewText": "a b c"}, "reviewText": "né à Paris", "x": 1E5}\n'
        '{"summary": "no text"}\n{"reviewText": null}\n{"review\\u0054ext": "d e f"}'
    )
    result = through(write("a.json", lines))
    assert result.texts == ["café is fine", "né à Paris", "", "", "d e f"]
    expected = lines.replace(" fine", "").replace(" Paris", "").replace(' f"', '"')
    assert result.output.decode() == expected


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_the_json_module(write, through, small_blocks, seed):
    rng = random.Random(seed)
    pieces = ['"text"', ":", " ", "\\", "\n", "é", "😀", "}", "\u2028", "word"]

    def text():
        return "".join(rng.choices(pieces, k=rng.randrange(9)))

    records = [
        {"a": [{"text": text()}, -1e-7, None], "text": text(), "z": text()} for _ in range(30)
    ]
    as_array, ascii_only = seed % 2, rng.random() < 0.5
    indent = rng.choice([None, 2])

    def dump(records):
        wholes = [records] if as_array else records
        return "\n".join(json.dumps(w, ensure_ascii=ascii_only, indent=indent) for w in wholes)

    path = write("a.json", dump(records))
    result = through(path, transform=lambda bs: ([t[::-1] for t in b] for b in bs))
    assert result.texts == [record["text"] for record in records]
    assert result.output.decode() == dump([r | {"text": r["text"][::-1]} for r in records])


def test_output_column_never_overwrites_a_late_key(write, through):
    lines = '{"text": "a b c"}\n' * 300
    result = through(write("a.jsonl", lines), output_column="short")
    assert result.output == b'{"text": "a b c", "short": "a b"}\n' * 300
    with pytest.raises(InputError, match=r"line 301: .*exists already"):
        through(write("a.jsonl", lines + '{"short": 1}'), output_column="short")


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "a"}\n{"text": "b\n{"text": "c"}\n',
        '{"text": "a"}\n{"text": "b",\n{"text": "c"}\n',
        '{"text": "a"}\n{"text": "b',
        '{"text": "a"}\n"b"\n',
        '{"text": "a"}\n{"text": ["b"]}\n',
        '{"text": "a"}\n{"text": ' + "[" * 100_000,
        '[{"text": "a"}\n{"text": "b"}]',
        '[{"text": "a"},\n{"text": "b"}',
    ],
    ids=range(8),
)
def test_bad_json_names_its_line(write, through, content):
    with pytest.raises(InputError, match=r"a\.json, line 2: "):
        through(write("a.json", content))
