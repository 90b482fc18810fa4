"""`plus`: weighted rules over words, their neighbours and their places. One fit serves all rates.

A word's score is the sum of the weights of the rules that it matches, and the words that score
below a threshold go. A negator scores at least as much as any word that it governs.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from parsec_text.arrays import Bools, Ints
from parsec_text.errors import InputError
from parsec_text.methods.base import Training, check_names
from parsec_text.methods.plus.rulebook import Rulebook
from parsec_text.methods.plus.settings import Recipe
from parsec_text.methods.ranking import ALWAYS, RankingMethod, rank_words, thresholds_for
from parsec_text.text.corpus import Corpus
from parsec_text.text.negation import governors, keep_negators

MAX_WEIGHT = 100_000
DEFAULT_RATE = 50


@dataclass(frozen=True)
class Plus(RankingMethod):
    rate: float
    """The rate to use when none is asked for."""
    threshold: int
    """The threshold for that rate."""
    thresholds: list[int]
    """The ranks below which 0, 1, ... 100 percent of the training words lie."""
    rules: dict[str, dict[str, int]]

    uses_prior = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.rate, int | float) or not 0 <= self.rate < 100:
            raise InputError("rate must be a number from 0 to below 100")
        if not (_are_integers(self.thresholds, list, ALWAYS) and len(self.thresholds) == 101):
            raise InputError("thresholds must be a list of 101 integers")
        if not _are_integers([self.threshold], list, ALWAYS):
            raise InputError("threshold must be an integer")
        if not isinstance(self.rules, dict) or not self.rules:
            raise InputError("it has no rules")
        for kind, rules in self.rules.items():
            if not _are_integers(rules, dict, MAX_WEIGHT):
                raise InputError(f"{kind} rules need integer weights of at most {MAX_WEIGHT}")
        self.rulebook  # noqa: B018  Building it checks the rules.

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.rules)

    @cached_property
    def weights(self) -> Ints:
        """By rule number."""
        return np.array([0, *(weight for kind in self.rules.values() for weight in kind.values())])

    @classmethod
    def check_settings(cls, settings: Mapping[str, Any]) -> None:
        check_names(Recipe, settings)
        Recipe(**settings)

    @classmethod
    def fitness_analysers(cls, settings: Mapping[str, Any]) -> Sequence[str]:
        return Recipe(**settings).analysers

    @classmethod
    def fit(cls, training: Training, **settings: Any) -> Self:
        """The settings are the fields of `Recipe`."""
        from parsec_text.methods.plus.fitting import fit_rules

        prior = training.prior.rules if isinstance(training.prior, Plus) else {}
        rules = fit_rules(training, prior, Recipe(**settings))
        ranks = cls("set", DEFAULT_RATE, 0, [0] * 101, rules).ranks(training.corpus)
        thresholds = thresholds_for(ranks, range(101))
        return cls("set", DEFAULT_RATE, thresholds[DEFAULT_RATE], thresholds, rules)

    def with_thresholds(self, **changes: Any) -> Self:
        """A copy with another rate or thresholds. It shares the rulebook, which is slow to build."""
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    @property
    def rule_count(self) -> int:
        return sum(map(len, self.rules.values()))

    def scores(self, corpus: Corpus) -> Ints:
        return self._scores(corpus, governors(corpus))

    def _scores(self, corpus: Corpus, governor: Ints) -> Ints:
        first, *others = map(self.weights.take, self.rulebook.matches(corpus, governor))
        for weights in others:
            first += weights
        return first

    def ranks(self, corpus: Corpus, protected: Bools | None = None) -> Ints:
        governor = governors(corpus)
        return keep_negators(rank_words(corpus, self._scores(corpus, governor), protected), governor)

    def reasons(self, corpus: Corpus, deleted: Bools) -> tuple[list[str], Ints]:
        """For a kept word its heaviest rule, and for a deleted word its lightest."""
        matches = np.stack(self.rulebook.matches(corpus, governors(corpus)))
        pull = np.where(deleted, -1, 1) * self.weights[matches]
        slot = np.where(matches > 0, pull, -2 * MAX_WEIGHT).argmax(axis=0)
        numbers, behind = np.unique(matches[slot, np.arange(len(corpus))], return_inverse=True)
        return [self.describe(number) for number in numbers.tolist()], behind

    def describe(self, number: int) -> str:
        return f"{self.rulebook.describe(number)} {self.weights[number]:+}" if number else "no rule"


def _are_integers(container: Any, kind: type, limit: int) -> bool:
    if not isinstance(container, kind):
        return False
    values: Any = container.values() if isinstance(container, dict) else container
    return {*map(type, values)} <= {int} and max(map(abs, values), default=0) <= limit
