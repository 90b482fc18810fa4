"""Improve rule weights by following the slope of a smoothed fitness."""

import numpy as np

from parsec_text.arrays import Floats
from parsec_text.methods.plus import kernels
from parsec_text.methods.plus.examples import Examples, thresholds_at
from parsec_text.methods.plus.settings import Recipe

BATCH_REVIEWS = 100


def descend(
    examples: Examples,
    start: Floats,
    recipe: Recipe,
    epochs: int,
    step: float,
    rng: np.random.Generator,
) -> Floats:
    """AdaGrad. Damping keeps the rules that little is known about near their starting weights."""
    weights, squares = start.copy(), np.full(len(start), recipe.damping)
    reviews = len(examples.stakes)
    firsts = range(0, reviews, BATCH_REVIEWS)
    batches = [examples.part(first, min(first + BATCH_REVIEWS, reviews)) for first in firsts]
    batches = [batch for batch in batches if len(batch.matches)]
    for _ in range(epochs):
        for index in rng.permutation(len(batches)):
            batch = batches[index]
            scores, negators, sources = batch.scores(weights)
            slopes = np.zeros(len(scores))
            for threshold in thresholds_at(scores, list(recipe.rates)):
                lead = (scores - threshold) / recipe.softness
                kernels.add_slopes(
                    slopes, lead, batch.bounds, batch.judges, batch.stakes, recipe.noise
                )
            borrowed, slopes[negators] = slopes[negators], 0
            np.add.at(slopes, sources, borrowed)
            by_rule = kernels.slopes_by_rule(batch.matches, slopes, len(weights))
            squares += by_rule * by_rule
            weights += step * (by_rule - recipe.decay / len(batches) * (weights - start)) / np.sqrt(squares)
    return weights
