"""The command on 100 MB, beside plain copying, stop-word removal and LLMLingua-2."""

import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from benchmarks import tools
from benchmarks.tools import Row
from parsec_text.methods.llmlingua2 import MODEL, Llmlingua2
from parsec_text.text.corpus import Corpus
from parsec_text.text.render import render


def llmlingua2(texts: list[str], rate: float) -> list[str]:
    corpus = Corpus(texts)
    return render(corpus, Llmlingua2("set", MODEL).delete(corpus, rate))


def measure() -> Iterator[Row]:
    texts = list(tools.megabytes_of(tools.texts_of(), 100))
    words, neural_speed = tools.count_words(texts), 0.0
    if find_spec("transformers"):
        llmlingua2(texts[:1], 75)
        elapsed = tools.seconds(lambda: llmlingua2(texts[:15], 75))
        neural_speed = tools.count_words(texts[:15]) / elapsed

    def row(name: str, elapsed: float, megabytes: float) -> Row:
        return {
            "Program": name,
            "Time": tools.duration(elapsed),
            "Words a second": f"{words / elapsed:,.0f}",
            "Times LLMLingua-2": f"{words / elapsed / neural_speed:,.0f}" if neural_speed else "",
            "Peak memory": f"{megabytes:.0f} MB",
        }

    with tempfile.TemporaryDirectory() as folder:
        for suffix, name in ((".txt", "text"), (".csv", "CSV"), (".jsonl", "JSON Lines")):
            path = tools.write_reviews(Path(folder, f"in{suffix}"), texts)
            yield row(f"`compress`, {name}", *tools.compress(path))
            if suffix == ".txt":
                yield row(f"`compress --jobs 2`, {name}", *tools.compress(path, "--jobs=2"))
                yield row(f"Stop-word removal with NLTK, {name}", *tools.floor(path, "stop-words"))
            yield row(f"Read and rewrite unchanged, {name}", *tools.floor(path))
    if neural_speed:
        yield {
            "Program": "LLMLingua-2, loaded, 15 reviews",
            "Words a second": f"{neural_speed:,.0f}",
        }
    yield {
        "Program": "`parsec-text --help`",
        "Time": tools.duration(tools.run(tools.COMMAND, "--help", repeats=5)[0]),
    }
