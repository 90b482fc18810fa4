"""Intervals and tests for paired verdicts on the same reviews."""

import math
from dataclasses import dataclass
from statistics import fmean
from typing import Self

import numpy as np

from parsec_text.errors import InputError
from parsec_text.measure.classes import SIGNS
from parsec_text.measure.seeds import derive_seed
from parsec_text.text.arrays import Floats, Ints

POOLED = "all"
"""The name of the rows that pool every data set."""


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def from_draws(cls, value: float, draws: Floats) -> Self:
        """With the percentile bootstrap interval."""
        low, high = np.percentile(draws, [2.5, 97.5])
        return cls(float(value), float(low), float(high))


@dataclass(frozen=True)
class AccuracyChange:
    """Accuracy before and after compression and the share of verdicts unchanged, in per cent."""

    n: int
    original: float
    compressed: float
    change: Estimate
    agreement: float


@dataclass(frozen=True)
class BalancedChange(AccuracyChange):
    """Balanced accuracy, the mean of the classes' accuracies, with each class by its label.

    `agreement` counts every review equally.
    """

    classes: dict[int, AccuracyChange]


def gains(labels: Ints, original: Ints, compressed: Ints) -> Ints:
    """Per review: +1 if compression put the verdict right, -1 if it spoilt it, else 0."""
    gained: Ints = np.subtract(compressed == labels, original == labels, dtype=np.int64)
    return gained


def resample_sum(values: Ints, seed: int, resamples: int) -> Ints:
    """The sum of `values` in each of `resamples` bootstrap samples.

    A sample matters only by how often it holds each distinct value, so one multinomial draw
    stands exactly for drawing every review.
    """
    distinct, counts = np.unique(values, return_counts=True)
    # numpy keeps this generator's draws the same in every version, and not those of `default_rng`.
    generator = np.random.RandomState(seed)
    draws: Ints = generator.multinomial(len(values), counts / len(values), resamples) @ distinct
    return draws


def resample_stratified_sum(values: Ints, strata: Ints, seed: int, resamples: int) -> Ints:
    """Like `resample_sum`, but every sample keeps the size of each stratum."""
    total = np.zeros(resamples, np.int64)
    for stratum in np.unique(strata).tolist():
        total += resample_sum(values[strata == stratum], derive_seed(seed, stratum), resamples)
    return total


def accuracy_change(labels: Ints, original: Ints, compressed: Ints, draws: Ints) -> AccuracyChange:
    """`draws` are bootstrap draws of the total of `gains`.

    Verdicts with a row for each of several analysers give the mean over those analysers.
    """
    before, after = int(np.sum(original == labels)), int(np.sum(compressed == labels))
    points = 100 / original.size
    return AccuracyChange(
        n=len(labels),
        original=before * points,
        compressed=after * points,
        change=Estimate.from_draws((after - before) * points, draws * points),
        agreement=int(np.sum(original == compressed)) * points,
    )


def balanced_change(
    labels: Ints, original: Ints, compressed: Ints, *, seed: int = 0, resamples: int = 10_000
) -> BalancedChange:
    """What compression does to balanced accuracy. Labels are +1, -1 and, for neutral, 0.

    Verdicts with a row for each of several analysers give the mean over those analysers.
    """
    original, compressed = np.atleast_2d(original, compressed)
    if not len(labels) == original.shape[1] == compressed.shape[1]:
        raise ValueError("every review needs a label and two verdicts")
    if not np.isin(labels, list(SIGNS.values())).all():
        raise ValueError("labels must be +1 or -1, or 0 for neutral")
    classes, draws = {}, []
    for name, label in reversed(SIGNS.items()):
        own = labels == label
        if own.any():
            verdicts = labels[own], original[:, own], compressed[:, own]
            drawn = resample_sum(gains(*verdicts).sum(axis=0), derive_seed(seed, label), resamples)
            classes[label] = accuracy_change(*verdicts, drawn)
            draws.append(drawn * 100 / verdicts[1].size)
        elif label:
            raise InputError(f"balanced accuracy needs both classes, but no review is {name}")
    return BalancedChange(
        n=len(labels),
        original=fmean(one.original for one in classes.values()),
        compressed=fmean(one.compressed for one in classes.values()),
        change=Estimate.from_draws(
            fmean(one.change.value for one in classes.values()), np.mean(draws, axis=0)
        ),
        agreement=100 * float(np.mean(original == compressed)),
        classes=classes,
    )


def paired_p_value(differences: Ints) -> float:
    """Two-sided p for a mean difference of zero, by the sign-flip test's normal approximation.

    On differences of -1, 0 and +1 this is McNemar's test without continuity correction.
    """
    squares = float(np.square(differences, dtype=np.int64).sum())
    return math.erfc(abs(float(differences.sum())) / math.sqrt(2 * squares)) if squares else 1.0


def holm(p_values: Floats) -> Floats:
    """Holm's step-down correction of a family of p-values, in their given order."""
    order = np.argsort(p_values, kind="stable")
    scaled = p_values[order] * np.arange(len(order), 0, -1)
    corrected = np.empty(len(order))
    corrected[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return corrected
