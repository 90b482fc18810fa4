"""What a study ran, as far as its summaries need to know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from parsec_text.summary.names import SUBJECTS


@dataclass(frozen=True)
class Plan:
    """Plain values only, so that Snakemake can tell when one changes. Mappings are by method."""

    datasets: Sequence[str]
    analysers: Sequence[str]
    bands: Mapping[str, Sequence[int]]
    seen: Mapping[str, Sequence[str]]
    base: Mapping[str, str]
    pairs: Sequence[tuple[str, str]]
    transfers: Sequence[tuple[str, int]]
    """The methods and bands whose compressors are tried on every data set."""
    has_ablation: bool
    seed: int
    resamples: int

    @property
    def methods(self) -> list[str]:
        return sorted(self.bands)

    @property
    def main_methods(self) -> list[str]:
        """Every method but those that the ablation's own figure shows."""
        ablated = {variant for variant, _ in self.variants if self.has_ablation} - set(SUBJECTS)
        return [method for method in self.methods if method not in ablated]

    @property
    def variants(self) -> list[tuple[str, str]]:
        """Each variant with its base, if the study ran both."""
        return [
            (name, base) for name, base in self.base.items() if name != base and base in self.bands
        ]

    @property
    def mapped_methods(self) -> list[str]:
        """The methods that get heat maps of data set by analyser."""
        return [method for method in ("parsec", "plus") if method in self.bands]

    def shared_bands(self, method: str, rival: str) -> list[int]:
        return sorted(set(self.bands[method]) & set(self.bands[rival]))
