import pytest

from parsec_text.text.corpus import Corpus
from parsec_text.text.language import is_english

ENGLISH = [
    "Great!",
    "isn’t good",
    "No good",
    "WORKS just fine",
    "The crème brûlée at Café Núñez was très good",
    "My Behringer 802 died",
    "awsome app, luv it",
    "👍👍",
    "",
]
OTHER = [
    "No me gusta, es muy malo y se rompió",
    "Ce produit est excellent, je le recommande",
    "Das Kabel war leider nicht gut",
    "Ottimo prodotto, funziona bene",
    "O produto chegou quebrado",
    "Dit is een slechte lamp",
    "Очень плохой товар",
    "这个产品很好, very good",
    "とても良い商品です",
    "منتج سيء",
    "Muy bueno",
]


@pytest.mark.parametrize("text", ENGLISH + OTHER)
def test_language(text):
    assert is_english(Corpus(["the same", text, "nicht gut"])).tolist()[1] == (text in ENGLISH)
