"""From labelled reviews to weighted rules."""

import numpy as np

from parsec_text.methods.base import Training
from parsec_text.methods.plus.descent import descend
from parsec_text.methods.plus.examples import UNIT, Examples, stakes_for
from parsec_text.methods.plus.judges import model_judges
from parsec_text.methods.plus.rulebook import Rulebook
from parsec_text.methods.plus.seeding import Rules, seed_rules
from parsec_text.methods.plus.settings import Recipe
from parsec_text.text.negation import governors


def fit_rules(training: Training, prior: Rules, recipe: Recipe, judges=None) -> Rules:
    corpus, rng = training.corpus, np.random.default_rng(training.seed)
    governor = governors(corpus)
    seeds = seed_rules(training, governor, prior, recipe)
    rulebook = Rulebook(seeds)
    weights = np.array([0, *(weight for kind in seeds.values() for weight in kind.values())]) / UNIT
    judges = judges or model_judges(training, governor, recipe.analysers, recipe.parts, recipe.pooled)
    stakes = stakes_for(training.labels, corpus.bounds, judges, recipe.agreement)
    stakes[:, 3:5] *= recipe.lex_weight
    matches = np.stack(rulebook.matches(corpus, governor), axis=1)
    examples = Examples(matches, governor, corpus.bounds, judges, stakes)
    epochs, step = (recipe.adapt_epochs, recipe.adapt_step) if prior else (recipe.epochs, recipe.step)
    weights = descend(examples, weights, recipe, epochs, step, rng)
    rules: Rules = {kind: {} for kind in seeds}
    for (kind, subject), weight in zip(rulebook.rules[1:], np.rint(weights[1:] * UNIT).astype(int).tolist()):
        rules[kind][subject] = weight
    return rules
