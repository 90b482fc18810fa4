"""PARSEC (Dufourq and Bassett 2017): evolved rules over part-of-speech tags."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from parsec_text.arrays import Bools, Ints
from parsec_text.errors import InputError
from parsec_text.methods.base import Method, Training
from parsec_text.methods.parsec.rules import Rule, delete_in_turn, first_deleting_rule
from parsec_text.methods.parsec.settings import Search
from parsec_text.text.corpus import Corpus
from parsec_text.text.tagging import TAGGERS, tags_of

Order = Literal["together", "in_turn"]


@dataclass(frozen=True)
class Parsec(Method):
    tagger: str
    order: Order
    """Whether all rules match on the original tags, or each on what the last one left."""
    band: int
    training_rate: float
    fitness: float
    rules: list[dict[str, Any]]

    per_band = True
    uses_tags = True

    def __post_init__(self) -> None:
        if self.tagger not in TAGGERS or self.order not in ("together", "in_turn"):
            raise InputError(f"unknown tagger {self.tagger!r} or order {self.order!r}")
        if type(self.band) is not int or not isinstance(self.training_rate, int | float):
            raise InputError("band and training_rate must be numbers")
        if not isinstance(self.rules, list) or not self.parsed_rules:
            raise InputError("it has no list of rules")

    @cached_property
    def parsed_rules(self) -> list[Rule]:
        return list(map(Rule.from_json, self.rules))

    @classmethod
    def fit(cls, training: Training, *, order: Order = "together", **search: Any) -> Self:
        """`search` holds fields of `Search`."""
        from parsec_text.methods.parsec.evolution import evolve

        assert training.band is not None
        tags_of(training.corpus, training.tagger)
        rules = evolve(training, Search(**search))
        last = training.log[-1]
        as_json = [rule.to_json() for rule in rules]
        return cls(
            training.tagger, order, training.band, last["best_rate"], last["best_fitness"], as_json
        )

    @property
    def rule_count(self) -> int:
        return len(self.rules)

    def delete(self, corpus: Corpus, rate: float) -> Bools:
        """The rate is the one that the rules were evolved for, whatever is asked."""
        tags = tags_of(corpus, self.tagger)
        if self.order == "in_turn":
            return delete_in_turn(self.parsed_rules, tags, corpus.starts_clause)
        return first_deleting_rule(self.parsed_rules, tags, corpus.starts_clause) >= 0

    def reasons(self, corpus: Corpus, deleted: Bools) -> tuple[list[str], Ints]:
        tags = tags_of(corpus, self.tagger)
        first = first_deleting_rule(self.parsed_rules, tags, corpus.starts_clause)
        return list(map(str, self.parsed_rules)), np.where(deleted, first, -1)
