"""What a study's page needs from its config. Snakemake reads this, so it imports nothing heavy."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import yaml

from parsec_text.study.config import ANY_BAND, PERCEPTRON_MODEL, Study

ASSETS = Path(__file__).parent


@dataclass(frozen=True)
class About:
    """Plain values only, so that Snakemake can tell when one changes."""

    name: str
    summaries: Sequence[str]
    views: Mapping[str, str]
    """The form of the reviews that each method works on."""
    captions: Mapping[str, str]
    config: str
    wildcard_values: Sequence[str]
    source_records: Sequence[str]
    own_files: Sequence[str]

    @classmethod
    def of(cls, study: Study, captions: Mapping[str, str]) -> Self:
        variants = study.variants
        views = {name: variant.view for name, variant in variants.items()}
        priors = [variants[name].prior_name for name in variants if study.has_prior(name)]
        borrows = priors or any(v.analysers_learn_from == "others" for v in variants.values())
        datasets = {*study.datasets, *(study.background if borrows else ())}
        files = {file for name in datasets for file in study.dataset_table[name].files}
        files |= {PERCEPTRON_MODEL for view in views.values() if "perceptron" in view}
        fetched = sorted(files & study.source_table.keys())
        names = {*datasets, *variants, *views.values(), *study.analysers, *priors}
        names |= {*map(str, study.bands), ANY_BAND, "all", "without"}
        # Lists are sorted, so that reordering the config doesn't make the page again.
        config = {
            key: sorted(value) if isinstance(value, list) else value
            for key, value in json.loads(json.dumps(study.config)).items()
        }
        return cls(
            name=study.name,
            summaries=list(study.summaries),
            views=views,
            captions=captions,
            config=yaml.safe_dump(config, allow_unicode=True, default_flow_style=None),
            wildcard_values=sorted(names),
            source_records=[f"{study.config['downloads']}/{file}.sha256" for file in fetched],
            own_files=sorted(files - {*fetched}),
        )


def assets_digest() -> str:
    """Changes with the page's template, style or script."""
    paths = [ASSETS / name for name in ("page.html.jinja", "page.css", "page.js")]
    return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:16]
