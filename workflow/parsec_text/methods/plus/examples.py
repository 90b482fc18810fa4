"""Training reviews as the searches see them: matched rules, judges' scores and stakes."""

from typing import NamedTuple, Self

import numpy as np

from parsec_text.arrays import Floats, Ints
from parsec_text.methods.plus import kernels
from parsec_text.methods.plus.judges import Judges
from parsec_text.text.negation import strongest_governed

UNIT = 100
"""A rule's integer weight is this many times the weight that the searches work with."""


class Examples(NamedTuple):
    matches: Ints
    """A row of rule numbers for each word."""
    governor: Ints
    bounds: Ints
    judges: Judges
    stakes: Floats
    """For each review and judge, the label times what getting it right is worth."""

    def part(self, first: int, end: int) -> Self:
        start, stop = self.bounds[first], self.bounds[end]
        alone, linked, reach, bias = self.judges
        return type(self)(
            self.matches[start:stop],
            self.governor[start:stop] - start,
            self.bounds[first : end + 1] - start,
            Judges(alone[start:stop], linked[start:stop], reach[start:stop], bias[first:end]),
            self.stakes[first:end],
        )

    def scores(self, weights: Floats) -> tuple[Floats, Ints, Ints]:
        """Each word's score; the negators that take a governed word's score; and those words."""
        scores = kernels.add_weights(self.matches, weights)
        negators, sources = strongest_governed((scores * UNIT).astype(np.int64), self.governor)
        raised = scores[sources] > scores[negators]
        negators, sources = negators[raised], sources[raised]
        scores[negators] = scores[sources]
        return scores, negators, sources


def stakes_for(labels: Ints, bounds: Ints, judges: Judges, agreement: float) -> Floats:
    """The right verdict earns 1 and the uncompressed one `agreement`; labels weigh alike."""
    uncompressed = np.sign(kernels.margins(np.ones(bounds[-1]), bounds, judges))
    worth = 1 + agreement * uncompressed * labels[:, None]
    share = np.where(labels > 0, np.mean(labels > 0), np.mean(labels < 0))
    stakes: Floats = worth * (labels / (2 * share))[:, None]
    return stakes


def thresholds_at(scores: Floats, rates: list[float]) -> Floats:
    return np.sort(scores)[[int(len(scores) * rate / 100) for rate in rates]]
