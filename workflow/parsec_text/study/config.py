"""A study's configuration, checked and put in a canonical order before any job starts."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from parsec_text.analysers import analyser_file, analyser_name, analyser_names
from parsec_text.corpus.fetch import Source
from parsec_text.errors import InputError
from parsec_text.methods import load_method
from parsec_text.pretrained import require_neural_extra
from parsec_text.study.datasets import Dataset, read_datasets, read_sources
from parsec_text.study.dependencies import code

ANY_BAND = "any"
PERCEPTRON_MODEL = "averaged_perceptron_tagger_eng.zip"


@dataclass(frozen=True)
class Variant:
    """A method as one study runs it. config/README.md explains the fields."""

    method: str
    bands: list[int]
    tagger: str
    seed: int
    settings: dict[str, Any] = field(default_factory=dict)
    lemmatise: bool = False
    prior: Literal["all", "others", "none"] = "all"
    adapt: bool = True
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
    analyser_specs: dict[str, str]
    pairs: list[tuple[str, str]]
    dataset_table: dict[str, Dataset]
    source_table: dict[str, Source]
    config: dict[str, Any]

    @classmethod
    def from_config(cls, config: dict[str, Any], resources: Path) -> Self:
        """`config` has passed the schema. `resources` has the built-in tables."""
        datasets = read_datasets(resources / "datasets.tsv")
        sources = read_sources(resources / "sources.tsv")
        if config["dataset_table"]:
            datasets |= read_datasets(Path(config["dataset_table"]))
        if config["source_table"]:
            sources |= read_sources(Path(config["source_table"]))
        specs = {analyser_name(spec): spec for spec in config["analysers"]}
        if len(specs) < len(config["analysers"]):
            raise InputError("two analysers have the same name")
        methods = sorted(config["methods"])
        study = cls(
            name=config["study"],
            seed=config["seed"],
            resamples=config["resamples"],
            summaries=tuple(sorted(config["summaries"])),
            datasets=tuple(sorted(config["datasets"])),
            background=tuple(sorted(config["background"])),
            bands=tuple(sorted(config["bands"])),
            variants={name: _variant(name, config) for name in methods},
            analyser_specs=dict(sorted(specs.items())),
            pairs=[(a, b) for a, b in sorted(config["pairs"]) if a in methods and b in methods],
            dataset_table=datasets,
            source_table=sources,
            config=config,
        )
        study._check()
        return study

    def _check(self) -> None:
        for name in (*self.datasets, *self.background):
            if name not in self.dataset_table:
                known = ", ".join(self.dataset_table)
                raise InputError(f"unknown data set {name!r}; the data sets are {known}")
            for file in self.dataset_table[name].files:
                if file not in self.source_table and not Path(file).is_file():
                    raise InputError(f"data set {name}: {file} is neither a file nor a source")
        if self.config["test_folds"] > self.config["sample"]["folds"]:
            raise InputError("test_folds is more than sample.folds")
        for name in self.config["settings"]:
            load_method(name)
        for name, variant in self.variants.items():
            needs_others = variant.analysers_learn_from == "others" or not variant.adapt
            if needs_others and len(self.background) < 2:
                raise InputError(f"{name} needs at least two data sets as background")
            if not variant.adapt and not self.has_prior(name):
                raise InputError(f"{name} has neither a prior nor any fitting of its own")
        for spec in self.analyser_specs.values():
            analyser_file(spec)
        if self.models:
            require_neural_extra(f"the study {self.name!r}")

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(self.variants)

    @property
    def analysers(self) -> tuple[str, ...]:
        return tuple(self.analyser_specs)

    @property
    def models(self) -> dict[str, str]:
        """The neural model of each method or analyser of this study that has one."""
        used = {variant.method for variant in self.variants.values()} | {*self.analysers}
        return {name: model for name, model in self.config["models"].items() if name in used}

    def bands_of(self, method: str) -> tuple[int, ...]:
        return tuple(self.variants[method].bands)

    def fit_bands(self, method: str) -> tuple[int | str, ...]:
        return self.bands_of(method) if load_method(self.base(method)).per_band else (ANY_BAND,)

    def base(self, method: str) -> str:
        return self.variants[method].method

    def seen(self, method: str) -> set[str]:
        """The analysers that had a part in the method's fitness or in choosing its settings."""
        variant = self.variants[method]
        return load_method(variant.method).analysers_seen(variant.settings)

    def has_prior(self, method: str) -> bool:
        variant = self.variants[method]
        wanted = load_method(variant.method).uses_prior and variant.prior != "none"
        return wanted and bool(self.background)

    def transfers(self, method: str) -> dict[str, int]:
        """The data sets whose compressors are also tried on the others, and at which band."""
        transfer = self.config["transfer"]
        wanted = method in transfer["methods"] and transfer["band"] in self.bands_of(method)
        return dict.fromkeys(self.datasets if wanted else (), transfer["band"])

    def method_code(self, method: str, stage: str) -> list[str]:
        return method_code(self.base(method), self.variants[method].settings, stage)


def method_code(method: str, settings: dict[str, Any], stage: str) -> list[str]:
    """Digests of the code that a stage runs for a method."""
    own = code(f"parsec_text.methods.{method}", f"parsec_text.study.{stage}")
    return [own, *map(analyser_code, load_method(method).fitness_analysers(settings))]


def analyser_code(spec: str) -> str:
    if spec in analyser_names():
        return code(f"parsec_text.analysers.{spec}")
    source = hashlib.sha256(analyser_file(spec).read_bytes()).hexdigest()[:16]
    return f"{spec} {source} {code('parsec_text.analysers')}"


def _variant(name: str, config: dict[str, Any]) -> Variant:
    own = config["variants"].get(name, {"method": name})
    method = own["method"]
    settings = config["settings"].get(method, {}) | own.get("settings", {})
    if method in config["models"]:
        settings["model"] = config["models"][method]
    load_method(method).check_settings(settings)
    bands = sorted(band for band in config["bands"] if band in own.get("bands", config["bands"]))
    if not bands:
        raise InputError(f"{name} has none of the study's bands")
    defaults = {"tagger": config["tagger"], "seed": config["seed"]}
    return Variant(**defaults | own | {"settings": settings, "bands": bands})
