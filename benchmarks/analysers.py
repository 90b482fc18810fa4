"""Each analyser on 1,000 IMDB reviews, beside its library's own call."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from afinn import Afinn
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from textblob import TextBlob
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.tools import Row, duration, films, seconds
from parsec_text.analysers import PANEL, load_analyser


def measure() -> Iterator[Row]:
    taught, labels = map(list, zip(*films()[:1000], strict=True))
    texts = [text for text, _ in films()[1000:2000]]
    vader, afinn = SentimentIntensityAnalyzer(), Afinn()
    bigrams = CountVectorizer(ngram_range=(1, 2), binary=True)
    maxent = make_pipeline(
        bigrams, LogisticRegression(solver="liblinear", dual=True, max_iter=1000)
    )
    bayes = make_pipeline(CountVectorizer(), MultinomialNB())
    peers: dict[str, Callable[[], object]] = {
        "maxent": lambda: maxent.fit(taught, labels).predict(texts),
        "multinomial_nb": lambda: bayes.fit(taught, labels).predict(texts),
        "vader": lambda: list(map(vader.polarity_scores, texts)),
        "textblob": lambda: [TextBlob(text).polarity for text in texts],
        "afinn": lambda: list(map(afinn.score, texts)),
    }

    def ours(name: str, count: int) -> None:
        load_analyser(name).fit(taught[:count], np.array(labels[:count])).predict(texts[:count])

    for name in PANEL:
        ours(name, 20)
        yield {
            "Analyser": f"`{name}`",
            "Fit and predict": duration(seconds(partial(ours, name, 1000))),
            "The library's own call": duration(seconds(peers[name])) if name in peers else "none",
        }
