"""What every analyser must do. Kept tiny, as a neural model is among them."""

import numpy as np
import pytest

from parsec_text.analysers import analyser_names, load_analyser
from parsec_text.errors import InputError

GOOD = ["I love it, it is great.", "Great and wonderful!", "A wonderful thing, I love it."]
BAD = ["I hate it, it is awful.", "Awful and terrible!", "A terrible thing, I hate it."]
LABELS = np.array([1, 1, 1, -1, -1, -1])


@pytest.fixture(scope="module", params=analyser_names())
def analyser(request):
    try:
        return load_analyser(request.param).fit(GOOD + BAD, LABELS)
    except (ModuleNotFoundError, InputError) as error:
        missing = error if isinstance(error, ModuleNotFoundError) else error.__cause__
        if getattr(missing, "name", None) not in ("torch", "transformers"):
            raise
        pytest.skip(f"{request.param} needs the extra `neural`")


def test_the_sign_is_the_verdict(analyser):
    scores = analyser.predict(["Wonderful, I love it.", "Terrible, I hate it."])
    assert scores.dtype.kind == "f"
    assert np.sign(scores).tolist() == [1, -1]


def test_no_texts_give_no_scores(analyser):
    assert analyser.predict([]).shape == (0,)


def test_an_empty_text_has_no_verdict(analyser):
    assert analyser.predict([""]).tolist() == [0]
    assert analyser.predict(["great", "", "awful"])[1] == 0


def test_a_score_does_not_depend_on_the_other_texts(analyser):
    texts = ["it is not", "great", "", "naïve 😀 日本語\x00\n", "awful and"]
    alone = [analyser.predict([text])[0] for text in texts]
    assert np.isfinite(alone).all()
    assert analyser.predict(texts) == pytest.approx(alone, abs=1e-3)


def test_fitting_starts_afresh_and_matters_only_to_learners(analyser):
    before = analyser.predict(GOOD[:1])
    swapped = analyser.fit(GOOD + BAD, -LABELS).predict(GOOD[:1])
    assert analyser.fit(GOOD + BAD, LABELS).predict(GOOD[:1]) == before
    assert swapped < 0 if analyser.learns else swapped == before
