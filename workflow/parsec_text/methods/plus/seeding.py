"""Which rules there are to begin with, and their first weights."""

import numpy as np

from parsec_text.arrays import Ints
from parsec_text.methods.base import Training
from parsec_text.methods.plus.examples import UNIT
from parsec_text.methods.plus.rulebook import CLAUSE_EDGE, KINDS, OTHER_WORD, RANGE_STARTS, range_names
from parsec_text.methods.plus.settings import Recipe
from parsec_text.methods.word_weights import count_by_label, log_odds
from parsec_text.text.lexicon import lexicon_words, valence

Rules = dict[str, dict[str, int]]

_FEWEST_FOR_WORD, _FEWEST_FOR_NEIGHBOUR = 4, 20
_PAIR_WORDS = 2000
_LONGEST_WORD = 30


def seed_rules(training: Training, governor: Ints, prior: Rules, recipe: Recipe) -> Rules:
    """The prior's rules, and new ones for what is frequent in the training reviews."""
    corpus = training.corpus
    keys, types = corpus.types
    counts = count_by_label(types, len(keys), corpus.spread(training.labels))
    odds = np.abs(log_odds(counts, counts.sum(axis=0), recipe.smoothing))
    totals = counts.sum(axis=1) * [len(key) <= _LONGEST_WORD for key in keys]

    def named(often: Ints) -> list[str]:
        return [keys[word] for word in often.nonzero()[0].tolist()]

    evidence = dict.fromkeys([OTHER_WORD, *lexicon_words()], 0.0)
    frequent = totals >= _FEWEST_FOR_WORD
    evidence.update(zip(named(frequent), odds[frequent].tolist(), strict=True))
    strength = np.abs([valence(word) for word in evidence]) / 10
    worth = np.array([*evidence.values()]) + recipe.lexicon * strength + recipe.floor
    weights = np.rint(UNIT * np.log(worth / recipe.floor) * recipe.seeded).astype(int)

    pairable = np.zeros(len(keys), bool)
    pairable[(-totals).argsort(kind="stable")[:_PAIR_WORDS]] = True
    inside = ~corpus.starts_clause[1:] & pairable[types[:-1]] & pairable[types[1:]]
    pairs, seen = np.unique((types[:-1] * len(keys) + types[1:])[inside], return_counts=True)
    neighbours = [CLAUSE_EDGE, *named(totals >= _FEWEST_FOR_NEIGHBOUR)]
    negated = np.bincount(types[governor >= 0], minlength=len(keys))
    subjects = {
        "pair": [
            f"{keys[pair // len(keys)]} {keys[pair % len(keys)]}"
            for pair in pairs[seen >= recipe.min_pair].tolist()
        ],
        "after": neighbours,
        "before": neighbours,
        "negated": [OTHER_WORD, *named(negated >= _FEWEST_FOR_WORD)],
        **{kind: range_names(kind) for kind in RANGE_STARTS},
    }
    fresh = {kind: dict.fromkeys(names, 0) for kind, names in subjects.items()}
    fresh["word"] = dict(zip(evidence, weights.tolist(), strict=True))
    rules = {kind: fresh[kind] | prior.get(kind, {}) for kind in KINDS if kind not in recipe.without}
    if prior and recipe.mix:
        for word, n in zip(keys, totals.tolist()):
            if n >= 4:
                m = recipe.mix * n / (n + 10)
                rules["word"][word] = round((1 - m) * rules["word"][word] + m * fresh["word"][word])
    return rules
