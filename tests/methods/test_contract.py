"""What every method must do."""

from functools import cache

import numpy as np
import pytest

from invented_reviews import reviews
from parsec_text.errors import InputError
from parsec_text.methods import load_method, method_name, method_names, storage
from parsec_text.methods.base import Training
from parsec_text.text.corpus import Corpus

every_method = pytest.mark.parametrize("name", method_names())
QUICK = {"parsec": {"population": 10, "generations": 3}}


def fit(name):
    texts, labels = reviews(120)
    training = Training(Corpus(texts), labels, seed=1, band=30)
    return load_method(name).fit(training, **QUICK.get(name, {}))


@cache
def fitted(name):
    if load_method(name).is_neural:
        pytest.importorskip("transformers", reason="the extra 'neural' is not installed")
    return fit(name)


@every_method
def test_it_deletes_about_the_share_asked_of_unseen_words(name):
    corpus = Corpus(["", "Good.", *reviews(25, seed=5)[0]])
    deleted = fitted(name).delete(corpus, 31.5)
    assert (deleted.dtype, deleted.shape) == (bool, (len(corpus),))
    assert 100 * deleted.mean() == pytest.approx(31.5, abs=5 if fitted(name).per_band else 1)
    assert not deleted[0]


@every_method
def test_it_copes_with_no_words(name):
    assert fitted(name).delete(Corpus(["", "?"]), 31.5).tolist() == []


@every_method
def test_its_file_holds_all_of_it(name, tmp_path):
    storage.save(fitted(name), tmp_path / "model.json")
    loaded, corpus = storage.load(tmp_path / "model.json"), Corpus(reviews(5, seed=6)[0])
    assert method_name(loaded) == name
    assert np.array_equal(loaded.delete(corpus, 31.5), fitted(name).delete(corpus, 31.5))


@every_method
def test_a_seed_gives_one_file(name):
    assert storage.to_bytes(fitted(name)) == storage.to_bytes(fit(name))


@every_method
def test_a_misspelt_setting_is_refused_without_fitting(name):
    with pytest.raises(InputError, match="unknown setting 'populaton'"):
        load_method(name).check_settings({"populaton": 3})
