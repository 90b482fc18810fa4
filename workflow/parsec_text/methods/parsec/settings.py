"""The settings of PARSEC's search. The defaults are the paper's."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from parsec_text.errors import InputError
from parsec_text.methods.parsec.rules import MAX_TAGS

Order = Literal["together", "in_turn"]
ORDERS = get_args(Order)

# Fewest and most rules for each band: Table I, then two bands whose bounds come from trials.
RULE_BOUNDS = {
    10: (5, 50),
    15: (10, 70),
    20: (20, 90),
    25: (40, 120),
    30: (90, 150),
    50: (350, 500),
    75: (500, 700),
    90: (700, 900),
}


@dataclass(frozen=True)
class Search:
    population: int = 250
    generations: int = 100
    crossover: float = 0.6
    """The share of children made by crossover. The rest are mutants."""
    tournament: int = 7
    min_tags: int = 2
    max_tags: int = 3
    strategy: Literal["evolution", "random"] = "evolution"
    """`random` draws every generation afresh, and keeps the best compressor seen."""
    order: Order = "together"
    """How the evolved rules are applied. The search always applies them together."""
    rule_bounds: dict[int, tuple[int, int]] = field(default_factory=dict)
    """Bounds for further bands, or in place of the usual ones."""

    def __post_init__(self) -> None:
        if not 2 <= self.min_tags <= self.max_tags <= MAX_TAGS:
            raise InputError(f"parsec needs 2 <= min_tags <= max_tags <= {MAX_TAGS}")
        if self.population < 2 or self.generations < 0 or self.tournament < 1:
            raise InputError("parsec needs population >= 2, generations >= 0 and tournament >= 1")
        if not 0 <= self.crossover <= 1 or self.strategy not in ("evolution", "random"):
            raise InputError("parsec needs 0 <= crossover <= 1, and strategy evolution or random")
        if self.order not in ORDERS:
            raise InputError(f"parsec's order is one of {', '.join(ORDERS)}")
        for band, bounds in self.rule_bounds.items():
            if len(bounds) != 2 or not 1 <= bounds[0] <= bounds[1]:
                raise InputError(f"rule_bounds of band {band} must be [fewest, most], from 1 up")

    def bounds_for(self, band: int) -> tuple[int, int]:
        """A band that has no bounds of its own takes those of the next band up."""
        known = RULE_BOUNDS | {int(key): bounds for key, bounds in self.rule_bounds.items()}
        fewest, most = known[min((key for key in known if key >= band), default=max(known))]
        return fewest, most
