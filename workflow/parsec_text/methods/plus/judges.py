"""Fast models of real analysers: what each word adds to a review's score.

A model is found by asking the analyser itself for the scores of single words and of pairs, so any
analyser will do. One that learns is asked only about reviews that it wasn't trained on.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parsec_text.analysers import load_analyser
from parsec_text.analysers.base import Analyser
from parsec_text.arrays import Floats, Ints
from parsec_text.methods.base import Training
from parsec_text.text.render import render

# Scores are rounded to this grid, so that a last digit that differs by processor changes nothing.
_GRID = 256


class Judges(NamedTuple):
    """Each array has a column for each analyser. Words' effects are about 1 in size."""

    alone: Floats
    """What a word adds if it is kept."""
    linked: Floats
    """What it adds besides, if its partner is kept too."""
    reach: Ints
    """How many words back its partner is: the word before, or for a lexicon its negator."""
    bias: Floats
    """A row for each review."""


def model_judges(training: Training, governor: Ints, specs: Sequence[str], parts: int = 2, pooled: Sequence[str] = ()) -> Judges:
    corpus, labels = training.corpus, training.labels
    keys, types = corpus.types
    shape = (len(corpus), len(specs) + len(pooled))
    judges = Judges(
        np.zeros(shape, np.float32),
        np.zeros(shape, np.float32),
        np.zeros(shape, np.int8),
        np.zeros((len(labels), shape[1]), np.float32),
    )
    adjacent = (~corpus.starts_clause).astype(np.int8)
    to_negator = np.arange(len(corpus)) - governor
    negating = np.where((governor >= 0) & (to_negator <= 3), to_negator, adjacent)
    texts = render(corpus)

    for column, spec in enumerate([*specs, *pooled]):
        analyser = load_analyser(spec)
        reach = judges.reach[:, column] = adjacent if analyser.learns else negating
        domains = np.zeros_like(labels) if training.domains is None or column >= len(specs) else training.domains
        splits = _cross_fitting(labels, domains, parts) if analyser.learns else [(labels == 0, labels != 0)]
        for taught, asked in splits:
            analyser.fit([texts[review] for review in taught.nonzero()[0]], labels[taught])
            words = corpus.spread(asked).nonzero()[0]
            partners = np.where(reach[words] > 0, types[words - reach[words]], -1)
            alone, linked, bias = _probe(analyser, keys, types[words], partners, np.roll(corpus.starts_clause,-1)[words])
            judges.alone[words, column], judges.linked[words, column] = alone, linked
            judges.bias[asked, column] = bias
    return judges


def _cross_fitting(labels: Ints, domains: Ints, parts: int) -> list[tuple[Ints, Ints]]:
    """Reviews to train on and reviews to ask about: each domain's two halves, both ways round."""
    half = np.where(labels > 0, (labels > 0).cumsum(), (labels < 0).cumsum()) % parts
    return [
        ((domains == domain) & ((half != side) | (parts == 1)), (domains == domain) & (half == side))
        for domain in np.unique(domains)
        for side in range(parts)
    ]


def _probe(
    analyser: Analyser, keys: list[str], words: Ints, partners: Ints, final=None
) -> tuple[Floats, Floats, float]:
    counts = np.bincount(words, minlength=len(keys))
    present = counts.nonzero()[0]
    single = np.zeros(len(keys))
    single[present] = analyser.predict([keys[word] for word in present.tolist()])

    def extra(first: Ints, second: Ints) -> Floats:
        """What each pair scores beyond its two words."""
        spelled = zip(first.tolist(), second.tolist(), strict=True)
        together = analyser.predict([f"{keys[a]} {keys[b]}" for a, b in spelled])
        return together - single[first] - single[second]

    # After a deletion a word is followed by a stranger, which a character model holds against it.
    # The same difference exposes an intercept, which two single scores count twice.
    seam, bias = np.zeros(len(keys)), 0.0
    known = single.nonzero()[0]
    if analyser.learns and len(known):
        by_count = known[(-counts[known]).argsort(kind="stable")]
        strangers = by_count[np.geomspace(len(known) // 200 + 1, len(known) // 10 + 1, 6).astype(int) - 1]
        seam[known] = np.mean([extra(known, np.full_like(known, word)) for word in strangers], axis=0)
        bias = -float(np.median(seam[known]))

    linkable = (partners >= 0) & (single[words] != 0)
    pairs, pair_of = np.unique(partners[linkable] * len(keys) + words[linkable], return_inverse=True)
    first, second = np.divmod(pairs, len(keys))
    alone, linked = (single + seam)[words], np.zeros(len(words))
    if final is not None and analyser.learns:
        e = np.zeros(len(keys)); e[known] = analyser.predict([keys[w] + "." for w in known.tolist()]) - bias
        alone = np.where(final, e[words], alone)
    linked[linkable] = (extra(first, second) - seam[first])[pair_of]
    effects = np.abs(alone + linked)
    scale = _GRID / (effects.sum() / max(np.count_nonzero(effects > 1e-9), 1) or 1)
    return np.rint(alone * scale) / _GRID, np.rint(linked * scale) / _GRID, round(bias * scale) / _GRID
