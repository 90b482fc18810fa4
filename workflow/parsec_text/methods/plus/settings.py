"""The settings of `plus`. The defaults were chosen on the development set."""

from collections.abc import Sequence
from dataclasses import dataclass

from parsec_text.errors import InputError
from parsec_text.methods.base import TUNING_ANALYSERS
from parsec_text.methods.plus.rulebook import KINDS


@dataclass(frozen=True)
class Recipe:
    analysers: Sequence[str] = TUNING_ANALYSERS
    """The fitness analysers."""
    agreement: float = 0.6
    """What keeping the uncompressed verdict is worth, where the right verdict is worth 1."""
    rates: Sequence[float] = (55, 76, 88, 92, 95)
    """The rates at which fitness is measured."""
    without: Sequence[str] = ()
    """Kinds of rule to do without."""
    seeded: bool = True
    """Whether new rules start from corpus statistics and the lexicon, or from zero."""
    clause_share: int = 100
    anchor: bool = True
    epochs: int = 4
    generations: int = 0
    """Generations of evolution, after the epochs of gradient ascent."""

    def __post_init__(self) -> None:
        if isinstance(self.analysers, str) or not self.analysers:
            raise InputError("plus needs a list of at least one fitness analyser")
        if unknown := set(self.without) - KINDS.keys():
            raise InputError(f"plus has no rules {min(unknown)!r}; it has {', '.join(KINDS)}")
        if not self.rates or not all(0 < rate < 100 for rate in self.rates):
            raise InputError("plus needs rates between 0 and 100")
        if not 0 <= self.agreement <= 1 or not 0 <= self.clause_share <= 100:
            raise InputError("plus needs agreement from 0 to 1, and clause_share from 0 to 100")
        if min(self.epochs, self.generations) < 0:
            raise InputError("plus needs epochs and generations of 0 or more")
