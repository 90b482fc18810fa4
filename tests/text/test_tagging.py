from pathlib import Path

import pytest

from invented_reviews import messy_texts
from parsec_text.text.corpus import Corpus
from parsec_text.text.lemmas import lemmatise
from parsec_text.text.tagging import TAGS, tag_words

MODEL = Path(__file__).parents[3] / "shared/data/averaged_perceptron_tagger_eng.zip"
needs_model = pytest.mark.skipif(not MODEL.exists(), reason="NLTK's tagger model is not mirrored")
taggers = pytest.mark.parametrize(
    "tagger", ["lexicon", pytest.param("perceptron", marks=needs_model)]
)


def tags(texts, tagger):
    model = MODEL if tagger == "perceptron" else None
    return [TAGS[tag] for tag in tag_words(Corpus(texts), tagger, model)]


@taggers
def test_the_papers_example(tagger):
    assert tags(["this is a great product"], tagger) == ["DT", "VBZ", "DT", "JJ", "NN"]


@taggers
def test_a_contraction_has_one_tag(tagger):
    assert tags(["It's fine. It doesn’t work"], tagger)[:4] == ["PRP", "JJ", "PRP", "RB"]


@taggers
def test_every_word_gets_one_tag(tagger):
    texts = messy_texts(50)
    assert len(tags(texts, tagger)) == len(Corpus(texts))


def test_lemmas_keep_the_marks():
    assert lemmatise(Corpus(["these are (wonderful) movies."])) == ["this be (wonderful) movie."]
