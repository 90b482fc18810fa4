"""A checked study: its config in a canonical order, and what follows from it."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from parsec_text.analysers import is_hosted
from parsec_text.study.data.formats import RATED_FORMATS, imdb_file
from parsec_text.study.outside import Rewriter, is_outside, method_class, own_name

ANY_BAND = "any"
PERCEPTRON_MODEL = "averaged_perceptron_tagger_eng.zip"


@dataclass(frozen=True)
class Dataset:
    format: str
    files: list[str]
    """Rows of the table of sources, or paths."""
    options: dict[str, str]
    per_rating: int = 0


@dataclass(frozen=True)
class Download:
    file: str
    sha256: str
    """Empty where no hash is known."""
    urls: tuple[str, ...]


@dataclass(frozen=True)
class Variant:
    """A method as one study runs it. config/README.md explains the fields."""

    method: str
    bands: list[int]
    tagger: str
    seed: int
    settings: dict[str, Any] = field(default_factory=dict)
    lemmatise: bool = False
    prior: Literal["all", "others", "shipped", "none"] = "all"
    adapt: bool = True
    saved_threshold: bool = False
    analysers_learn_from: Literal["original", "compressed", "others"] = "original"

    @property
    def view(self) -> str:
        """Names the form of the reviews that it works on."""
        return self.tagger + "-lemmas" * self.lemmatise

    @property
    def prior_name(self) -> str:
        """Variants that would learn the same prior share one."""
        recipe = json.dumps([self.seed, self.settings], sort_keys=True)
        return f"{self.method}-{hashlib.sha256(recipe.encode()).hexdigest()[:8]}"

    @property
    def per_band(self) -> bool:
        return method_class(self.method).per_band

    def file(self, band: int | str, fold: int) -> str:
        """Where a compressor is, in the folder of its data set and method."""
        suffix = "pickle" if is_outside(self.method) else "json"
        return f"{band if self.per_band else ANY_BAND}/fold{fold}.{suffix}"


@dataclass(frozen=True)
class Study:
    name: str
    seed: int
    resamples: int
    summaries: tuple[str, ...]
    datasets: tuple[str, ...]
    background: tuple[str, ...]
    bands: tuple[int, ...]
    variants: dict[str, Variant]
    analysers: tuple[str, ...]
    classifiers: tuple[str, ...]
    """Analysers that read the uncompressed reviews only."""
    analyser_specs: dict[str, str]
    """What the config calls each analyser and classifier."""
    headline: tuple[str, ...]
    pairs: list[tuple[str, str]]
    models: dict[str, str]
    """The neural model of each method or analyser of this study that has one."""
    has_usual_samples: bool
    """Whether its samples are those of the paper's config, or the first part of them."""
    dataset_table: dict[str, Dataset]
    source_table: dict[str, Download]
    config: dict[str, Any]

    @property
    def canonical(self) -> dict[str, Any]:
        """The config with its lists sorted, so that reordering it reruns nothing."""
        return {
            key: sorted(value) if isinstance(value, list) else value
            for key, value in self.config.items()
        }

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(self.variants)

    @property
    def display_names(self) -> dict[str, str]:
        hosted = {name: spec for name, spec in self.analyser_specs.items() if is_hosted(spec)}
        given: dict[str, str] = self.config["display_names"]
        return hosted | given

    @property
    def apart(self) -> tuple[str, ...]:
        """The data sets that have a middle rating. They are never pooled."""
        table = self.dataset_table
        return tuple(name for name in self.datasets if table[name].format in RATED_FORMATS)

    def rate(self, band: int) -> float:
        """What a method that takes a rate aims at."""
        return float(band + self.config["rate_in_band"])

    def bands_of(self, method: str) -> tuple[int, ...]:
        return tuple(self.variants[method].bands)

    def base(self, method: str) -> str:
        return own_name(self.variants[method].method)

    def is_outside(self, method: str) -> bool:
        return is_outside(self.variants[method].method)

    def seen(self, method: str) -> set[str]:
        """The analysers that had a part in the method's fitness or in choosing its settings."""
        variant = self.variants[method]
        kind = method_class(variant.method)
        if issubclass(kind, Rewriter):
            return set()
        return set(map(own_name, kind.analysers_seen(variant.settings)))

    def saw_tested(self, method: str) -> bool:
        """Whether it may have been trained on reviews that this study tests."""
        variant = self.variants[method]
        if variant.prior != "shipped":
            return False
        formats = {self.dataset_table[name].format for name in self.datasets}
        if variant.method == "plus":
            return bool(formats & {"tokenised_tsv", "tokenised_lines", "snap", "snap_stars"})
        # The usual samples are kept out of its training, but not the rest of their sources.
        return "snap" in formats or (not self.has_usual_samples and formats != {"table"})

    def has_prior(self, method: str) -> bool:
        """Whether the study learns one for it."""
        variant = self.variants[method]
        wanted = variant.prior in ("all", "others") and bool(self.background)
        return wanted and not self.is_outside(method) and method_class(variant.method).uses_prior

    def transfers(self, method: str) -> dict[str, int]:
        """The data sets whose compressors are also tried on the others, and at which band."""
        transfer = self.config["transfer"]
        listed = method in map(own_name, transfer["methods"])
        wanted = listed and transfer["band"] in self.bands_of(method)
        return dict.fromkeys(self.datasets if wanted else (), transfer["band"])

    @property
    def source_records(self) -> list[str]:
        """The files in which fetching recorded each source's hash."""
        fetched = sorted(self._files & self.source_table.keys())
        return [f"{self.config['downloads']}/{file}.sha256" for file in fetched]

    @property
    def own_files(self) -> list[str]:
        """The data files that are not fetched."""
        return sorted(self._files - self.source_table.keys())

    @property
    def wildcard_values(self) -> list[str]:
        """A job whose name has any other part is from an earlier config."""
        names = {*self._datasets_read, *self.variants, *self.analyser_specs, "all", "without"}
        names.add("char_lm")
        for variant in self.variants.values():
            names |= {variant.method, variant.view, variant.prior_name}
        return sorted(names)

    @property
    def _datasets_read(self) -> set[str]:
        borrows = self.apart or any(
            self.has_prior(name) or variant.analysers_learn_from == "others"
            for name, variant in self.variants.items()
        )
        return {*self.datasets, *(self.background if borrows else ())}

    @property
    def _files(self) -> set[str]:
        files = {PERCEPTRON_MODEL for own in self.variants.values() if own.tagger == "perceptron"}
        for name in self._datasets_read:
            files |= {*(self.dataset_table[name].files or [str(imdb_file())])}
        return files
