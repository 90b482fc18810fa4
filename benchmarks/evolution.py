"""One 250 x 100 run of PARSEC at each band, beside the paper's pseudocode in plain Python."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

import numpy as np

from benchmarks.tools import Row, films, seconds
from parsec_text.methods.base import Training
from parsec_text.methods.parsec import Parsec
from parsec_text.text.corpus import Corpus
from parsec_text.text.tagging import TAGS, tags_of

WORDS = 190_000
EVALUATIONS = 250 * 100


def _fold(words: int) -> tuple[Corpus, list[int]]:
    texts, labels = zip(*films()[: words // 100], strict=True)
    count = int(Corpus(texts).bounds.searchsorted(words))
    corpus = Corpus(texts[:count])
    tags_of(corpus, "lexicon")
    return corpus, list(labels[:count])


def _evolve(corpus: Corpus, labels: list[int], band: int) -> Parsec:
    return Parsec.fit(Training(corpus, np.array(labels), band=band))


def measure() -> Iterator[Row]:
    oracle = import_module("tests.oracle")
    corpus, labels = _fold(WORDS)
    reviews = oracle.as_reviews(corpus, TAGS)
    verdicts = list(map(oracle.sentiment, reviews))
    for band in (10, 15, 20, 25, 30, 50, 75):
        rules = _evolve(corpus, labels, band).parsed_rules
        fast = seconds(partial(_evolve, corpus, labels, band))
        plain = seconds(partial(oracle.fitness, rules, reviews, verdicts, labels))
        yield {
            "Band": str(band),
            "Words": f"{len(corpus):,}",
            "One run": f"{fast:.2f} s",
            "Plain Python, one evaluation": f"{plain:.2f} s",
            "Ratio, over 25,000 evaluations": f"{plain * EVALUATIONS / fast:,.0f}",
        }
    corpus, labels = _fold(10 * WORDS)
    for band in (20, 75):
        elapsed = seconds(partial(_evolve, corpus, labels, band))
        yield {"Band": str(band), "Words": f"{len(corpus):,}", "One run": f"{elapsed:.2f} s"}
