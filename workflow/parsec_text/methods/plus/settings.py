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
    agreement: float = 0.5
    """What keeping the uncompressed verdict is worth, where the right verdict is worth 1."""
    rates: Sequence[float] = (50, 75, 90, 95)
    without: Sequence[str] = ()
    """Kinds of rule to do without."""
    seeded: bool = True
    """Whether word rules start from corpus statistics and the lexicon, or all alike."""
    epochs: int = 5
    adapt_epochs: int = 2
    """In place of `epochs`, when it starts from a prior."""
    generations: int = 0
    """Generations of evolution, after the epochs."""
    step: float = 0.1
    adapt_step: float = 0.05
    softness: float = 0.3
    noise: float = 0.3
    damping: float = 1.0
    decay: float = 0.0
    smoothing: float = 10
    lexicon: float = 0.15
    floor: float = 0.1
    parts: int = 2
    pooled: Sequence[str] = ()
    min_pair: int = 10
    mix: float = 0.0
    lex_weight: float = 1.0

    def __post_init__(self) -> None:
        if isinstance(self.analysers, str) or not self.analysers:
            raise InputError("plus needs a list of at least one fitness analyser")
        if unknown := set(self.without) - KINDS.keys():
            raise InputError(f"plus has no rules {min(unknown)!r}; it has {', '.join(KINDS)}")
        if not self.rates or not all(0 < rate < 100 for rate in self.rates):
            raise InputError("plus needs rates between 0 and 100")
        if not 0 <= self.agreement <= 1 or min(self.epochs, self.adapt_epochs, self.generations) < 0:
            raise InputError("plus needs 0 <= agreement <= 1, and no negative epochs or generations")
