"""Seeded reviews with a real signal in them, for tests that need no one's data."""

import random

import numpy as np

_THINGS = [
    "kettle",
    "lamp",
    "strap",
    "cable",
    "novel",
    "blender",
    "chair",
    "puzzle",
    "jacket",
    "speaker",
]
_OPINIONS = {
    1: ["great", "excellent", "lovely", "wonderful", "sturdy", "perfect", "reliable", "superb"],
    -1: ["terrible", "awful", "flimsy", "useless", "broken", "horrible", "poor", "disappointing"],
}
_FILLERS = (
    "I ordered the {} on a Monday and it came in a brown box",
    "my sister has had the same {} in her kitchen for two years",
    "we keep the {} on the shelf next to the window",
    "there is a small label under the {}, which lists the parts",
    "you can see the {} in the second photo (on the left)",
    "it took about ten minutes to take the {} out of its wrapping",
)


def reviews(count, seed=0):
    """Texts and labels, with positive and negative in turn."""
    rng = random.Random(seed)
    labels = np.resize(np.array([1, -1], np.int8), count)
    texts = []
    for label in labels.tolist():
        sentences = [
            rng.choice(_FILLERS).format(rng.choice(_THINGS)) for _ in range(rng.randint(1, 5))
        ]
        for _ in range(rng.randint(1, 2)):
            felt = label if rng.random() < 0.92 else -label
            verb, side = rng.choice([("is", felt), ("is really", felt), ("isn't very", -felt)])
            opinion = f"the {rng.choice(_THINGS)} {verb} {rng.choice(_OPINIONS[side])}"
            sentences.insert(rng.randint(0, len(sentences)), opinion)
        texts.append(" ".join(f"{line[0].upper()}{line[1:]}." for line in sentences))
    return texts, labels


def messy_texts(count, seed=0):
    """Nonsense that is rich in negators, marks and awkward spellings."""
    rng = random.Random(seed)
    parts = """not isn’t never don't no very good bad the it think but love hate thing and
        , . ! ( ) " ... - good.Bad :) 😀 &quot; &amp; <br/> =1+1 @you -5 $3.50 http://a.example/b"""
    return [" ".join(rng.choices(parts.split(), k=rng.randint(0, 25))) for _ in range(count)]
