"""`gist`: keep the sentences that leave an analyser's answer as it was.

A reader judges each sentence and the whole text. A selector orders the sentences, and gives each
a worth per word. Those below a threshold go, but for each text's best.
"""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np

from parsec_text.errors import InputError
from parsec_text.methods import storage
from parsec_text.methods.base import Training
from parsec_text.methods.gist.network import ONE, Packed
from parsec_text.methods.gist.reader import LEANING, Reader, Reading
from parsec_text.methods.gist.reasons import sentence_reasons
from parsec_text.methods.gist.selector import Selector
from parsec_text.methods.gist.trimming import Clauses, places_from_best
from parsec_text.methods.ranking import (
    ALWAYS,
    MAX_SCORE,
    TIE_BITS,
    ThresholdMethod,
    are_integers,
    thresholds_for,
)
from parsec_text.text.arrays import Bools, Ints
from parsec_text.text.corpus import Corpus
from parsec_text.text.negation import governors, keep_negators

LEVEL_ONE = 1 << 15
"""Levels are the logarithm of a worth per word, times this."""
BEST = 16 * LEVEL_ONE
"""The level of a text's best sentence. Above it, clauses lose words."""
SPARE_CLAUSES = 3 * LEVEL_ONE // 2
"""From this level up, a best sentence loses its weaker clauses."""
MAX_ADJUSTMENT = 16 * ONE
_CLEAR = 3 * ONE
"""A text that leans this far is in no doubt."""
_REMARK_WORDS, _REMARK_LEVEL = 6, 9 * LEVEL_ONE // 8
_WORD_BITS, _PHRASE_WORDS = 5, 4


@dataclass(frozen=True)
class Gist(ThresholdMethod):
    adjustments: dict[str, int]
    """What `train` has added to words' evidence."""
    aliases: dict[str, str]
    """Emoji and emoticons, each with the word that it is read as."""
    words: list[str]
    arrays: dict[str, Packed]

    grains = (1 << TIE_BITS, 1 << _WORD_BITS, 1)
    tuned_on = ("bert_stars",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not are_integers(self.adjustments, dict, MAX_ADJUSTMENT):
            raise InputError(f"adjustments must be integers of at most {MAX_ADJUSTMENT}")
        if not isinstance(self.words, list) or {*map(type, self.words)} - {str}:
            raise InputError("words must be a list of strings")
        if not isinstance(self.aliases, dict) or {*map(type, self.aliases.values())} - {str}:
            raise InputError("aliases must lead from strings to strings")
        self.reader, self._selector  # noqa: B018  Building them checks the arrays.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.words, self.aliases, self.arrays, self.adjustments)

    @cached_property
    def _selector(self) -> Selector:
        return Selector(self.arrays)

    @classmethod
    def fit(cls, training: Training) -> Self:
        """Adapt the prior to the training reviews. With no prior, this is the shipped model."""
        if not isinstance(training.prior, cls):
            return cast(Self, storage.load_shipped("gist"))
        from parsec_text.methods.gist.adapting import fit_adjustments

        adjustments = fit_adjustments(training.prior, training.corpus, training.labels)
        return replace(training.prior, adjustments=adjustments).calibrated(training.corpus)

    def calibrated(self, corpus: Corpus) -> Self:
        """With a threshold for each rate on this corpus. Its own threshold stays."""
        thresholds = thresholds_for(self.ranks(corpus), range(101), steps=self.grains)
        return replace(self, thresholds=thresholds)

    def levels(self, reading: Reading, protected: Bools | None = None) -> Ints:
        """For each sentence. One with a protected word counts as a best sentence."""
        levels, sentences = self._selector.worths(reading, BEST, LEVEL_ONE), reading.sentences
        # A brief remark may undo the sentence before it, as "They were wrong." does. It costs
        # little, so up to a level above the shipped threshold it stays if that sentence does.
        remarks = ((sentences.lengths <= _REMARK_WORDS) & (sentences.shape[1] == 0)).nonzero()[0]
        own = levels[remarks]
        highest = _REMARK_LEVEL + np.maximum(own, -4 * LEVEL_ONE) // 16
        levels[remarks] = np.maximum(own, np.minimum(levels[remarks - 1] - 1, highest))
        if protected is not None:
            levels[np.logical_or.reduceat(protected, sentences.edges[:-1])] = BEST
        return levels

    def scores(self, corpus: Corpus) -> Ints:
        return self.ranks(corpus) >> TIE_BITS

    def shown_scores(self, corpus: Corpus) -> Ints:
        """The rate at which a word's sentence would go, on the reviews that set the thresholds."""
        reading = self.reader.read(corpus)
        levels = self.levels(reading)
        rates = np.searchsorted(self.thresholds, levels << TIE_BITS, "right")
        return np.where(levels < BEST, rates, 100).repeat(reading.sentences.lengths)

    def reasons(self, corpus: Corpus, deleted: Bools) -> tuple[list[str], Ints] | None:
        if not len(corpus):
            return None
        reading = self.reader.read(corpus)
        return sentence_reasons(corpus, reading, self.levels(reading) == BEST, deleted)

    def ranks_for(self, threshold: int, corpus: Corpus, protected: Bools | None = None) -> Ints:
        if threshold % self.grains[0] or threshold > SPARE_CLAUSES << TIE_BITS or not len(corpus):
            return self.ranks(corpus, protected)
        reading = self.reader.read(corpus)
        return (self.levels(reading, protected) << TIE_BITS).repeat(reading.sentences.lengths)

    def ranks(self, corpus: Corpus, protected: Bools | None = None) -> Ints:
        """A rank is a level, then a clause's place in its sentence, then a word's in its clause."""
        if not len(corpus):
            return np.empty(0, np.int64)
        reading = self.reader.read(corpus, with_saliences=True)
        clauses = Clauses(corpus.clause_edges, reading.sentences, reading.saliences)
        leanings = reading.leanings[reading.sentences.text]

        levels = self.levels(reading, protected)[clauses.sentence]
        is_core = (levels == BEST) & (clauses.places == 0)
        if protected is not None:
            is_core |= np.logical_or.reduceat(protected, clauses.starts)
        # An unclear text keeps its clauses and words the longer.
        doubts = (_CLEAR - np.abs(leanings)).clip(0).astype(np.int64)[clauses.sentence]
        spare = SPARE_CLAUSES + (clauses.strengths + doubts) * (LEVEL_ONE // ONE) // 2
        levels = np.where(levels == BEST, np.minimum(spare, BEST - 1), levels)
        counts = np.diff(clauses.firsts)[clauses.sentence]
        ranks = (
            levels << TIE_BITS | _ties(clauses.places, counts, TIE_BITS - _WORD_BITS) << _WORD_BITS
        )

        worths, is_peak = clauses.word_worths()
        places = places_from_best(worths + is_peak * MAX_SCORE, clauses.of_word, clauses.starts)
        word_ties = _ties(places, clauses.lengths[clauses.of_word], _WORD_BITS)
        ranks = ranks[clauses.of_word] | word_ties
        in_core = is_core[clauses.of_word]
        # No phrase gets shorter than a few words while another is still longer.
        worths += doubts[clauses.of_word] + (_PHRASE_WORDS - places).clip(0) * LEVEL_ONE
        core_levels = (worths + (BEST + MAX_SCORE) // 2).clip(BEST, MAX_SCORE - 1)
        ranks = np.where(in_core, core_levels << TIE_BITS | word_ties, ranks)
        ranks[in_core & is_peak] = ALWAYS
        if protected is not None:
            ranks[protected] = ALWAYS
        return keep_negators(ranks, governors(corpus))

    def word_leanings(self) -> dict[str, float]:
        """Each word that it knows, with the log-odds that it is positive as a text of its own."""
        corpus = Corpus(list(dict.fromkeys([*self.words, *self.aliases, *self.adjustments])))
        corpus = corpus.select((corpus.lengths == 1).nonzero()[0].tolist())
        leanings = LEANING @ self.reader.read(corpus).stars / ONE if len(corpus) else np.empty(0)
        return dict(zip(corpus.texts, leanings.tolist(), strict=True))


def _ties(places: Ints, counts: Ints, bits: int) -> Ints:
    """The first place gets the highest value. Where there are too many, neighbours share one."""
    values = 1 << bits
    ties: Ints = values - 1 - places * values // np.maximum(counts, values)
    return ties
