"""What a study ran, as far as its summaries need to know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    """Plain values only, so that Snakemake can tell when one changes. Mappings are by method."""

    datasets: Sequence[str]
    analysers: Sequence[str]
    bands: Mapping[str, Sequence[int]]
    seen: Mapping[str, Sequence[str]]
    base: Mapping[str, str]
    pairs: Sequence[tuple[str, str]]
    seed: int
    resamples: int

    @property
    def methods(self) -> list[str]:
        return sorted(self.bands)

    @property
    def main_methods(self) -> list[str]:
        """Every method but the ablation's variants."""
        return [method for method in self.methods if self.base[method] == method]

    @property
    def mapped_methods(self) -> list[str]:
        """The methods that get heat maps of data set by analyser."""
        return [method for method in ("parsec", "plus") if method in self.bands]

    def shared_bands(self, method: str, rival: str) -> list[int]:
        return sorted(set(self.bands[method]) & set(self.bands[rival]))
