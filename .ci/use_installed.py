"""Use every command of an installed parsec-text, with the network shut off."""

import csv
import io
import sys
from contextlib import redirect_stdout
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from subprocess import check_output

sys.path.append(sys.argv[1])
import parsec_text
from invented_reviews import reviews

assert Path(parsec_text.__file__).is_relative_to(sys.prefix)
assert not find_spec("snakemake") and not find_spec("torch")


def refuse_network(event, _arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), "it tried to use the network"


sys.addaudithook(refuse_network)
(command,) = entry_points(group="console_scripts", name="parsec-text")


def run(*arguments):
    sys.argv = ["parsec-text", *arguments]
    with redirect_stdout(io.StringIO()) as output:
        try:
            command.load()()
        except SystemExit as end:
            assert not end.code, end.code
    return output.getvalue()


texts, labels = reviews(400)
with Path("in.csv").open("w", newline="") as file:
    csv.writer(file).writerows([("text", "label"), *zip(texts, labels, strict=True)])

shortened = check_output([Path(sys.prefix, "bin/parsec-text"), "compress", "in.csv", "--rate=75"])
assert 0.15 < len(shortened) / Path("in.csv").stat().st_size < 0.45
assert "Saved" in run("train", "in.csv", "-o", "plus.json")
assert "Saved" in run("train", "in.csv", "-o", "parsec.json", "--method=parsec", "--rate=20")
assert "Rule 1:" in run("rules", "parsec.json")
assert "char_lm" in run("evaluate", "in.csv", "--model=plus.json")
assert "kept" in run("explain", "It isn't very good")
assert parsec_text.CompressorTransformer(rate=75).fit_transform(texts) != texts
print("The installed package works.")
