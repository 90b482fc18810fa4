# The study's configuration, and where its files go. Everything is under results/<study>/:
#   compressors/<dataset>/<method>/<band>/   a file and a log for each fold
#   work/                                    what one stage hands to the next
#   tables/, figures/                        the results

import hashlib
import math
import re
import sys
from dataclasses import asdict
from pathlib import Path

from parsec_text.errors import InputError
from parsec_text.methods import load_method
from parsec_text.study.config import ANY_BAND, PERCEPTRON_MODEL
from parsec_text.study.dependencies import code
from parsec_text.study.loading import load_study
from parsec_text.study.software import analyser_code, fitting_software, software

try:
    STUDY = load_study(config, lambda path: Path(workflow.source_path(f"../../{path}")))
except InputError as error:
    sys.exit(f"Can't start: {error}")

OUT = f"results/{STUDY.name}"
DOWNLOADS = config["downloads"]
CACHE = config["cache"] or f"{OUT}/work/cache"
FOLDS = range(config["test_folds"])
REVIEWS = 2 * config["sample"]["per_label"]
SPARE_REVIEWS = 2 * config["sample"]["spare_per_label"] * len(STUDY.background)

SAMPLE = f"{OUT}/work/samples/{{dataset}}.parquet"
SPARE = f"{OUT}/work/spare/{{dataset}}.parquet"
RESERVED = f"{OUT}/work/reserved/{{dataset}}.txt"
TAGGED = f"{OUT}/work/tagged/{{dataset}}/{{view}}.parquet"
PRIOR = f"{OUT}/work/priors/{{prior}}/{{scope}}.json"
FITTED = f"{OUT}/compressors/{{dataset}}/{{method}}/{{band}}"
COMPRESSED = f"{OUT}/work/compressed/{{dataset}}/{{method}}.parquet"
TRAINING = f"{OUT}/work/training/{{dataset}}/{{method}}.parquet"
VERDICTS = f"{OUT}/work/verdicts/{{dataset}}/{{analyser}}.parquet"
MODEL_REVISION = f"{OUT}/work/models/{{user}}.txt"


def one_of(names):
    return "|".join(map(re.escape, names))


wildcard_constraints:
    dataset=one_of(STUDY.datasets + STUDY.background),
    method=one_of(STUDY.methods),
    analyser=one_of(STUDY.analysers),
    band=rf"\d+|{ANY_BAND}",


def for_each(pattern, **values):
    return expand(pattern, dataset=STUDY.datasets, **values)


def compressor_tables():
    return [
        path
        for method in STUDY.methods
        for path in for_each(f"{FITTED}/fits.csv", method=method, band=STUDY.fit_bands(method))
    ]


def tagged_for(dataset, method):
    return TAGGED.format(dataset=dataset, view=STUDY.variants[method].view)


def spare_reviews(without=None):
    """The background's spare reviews, and the lists of reviews that must not be among them."""
    tested = {*STUDY.background, without} if without else STUDY.background
    return {
        "spare": expand(SPARE, dataset=[name for name in STUDY.background if name != without]),
        "reserved": expand(RESERVED, dataset=sorted(tested)),
    }


def memory(fixed, per_thousand, reviews=REVIEWS, neural=lambda wildcards: False):
    """Megabytes for a job on so many reviews. Each retry asks for as much again."""
    usual = fixed + per_thousand * reviews / 1000
    return lambda wildcards, attempt: attempt * math.ceil(usual + 2500 * neural(wildcards))


def minutes(per_thousand, reviews=REVIEWS, neural=lambda wildcards: False):
    return lambda wildcards, attempt: attempt * math.ceil(
        2 + (per_thousand + 30 * neural(wildcards)) * reviews / 1000
    )


def method_is_neural(wildcards):
    return STUDY.base(wildcards.method) in STUDY.models


def analyser_is_neural(wildcards):
    return wildcards.analyser in STUDY.models


def model_of(user):
    """Waits for the download of a method's or an analyser's neural model, if it has one."""
    return [MODEL_REVISION.format(user=user)] if user in STUDY.models else []


def source_files(wildcards):
    files = STUDY.dataset_table[wildcards.dataset].files
    return [f"{DOWNLOADS}/{file}" if file in STUDY.source_table else file for file in files]


def sample_settings(wildcards):
    dataset = STUDY.dataset_table[wildcards.dataset]
    return {
        "form": dataset.format,
        "options": dataset.options,
        "development": config["development"] and wildcards.dataset in STUDY.datasets,
        "seed": STUDY.seed,
        **config["sample"],
    }


def sample_software(wildcards):
    reads_table = STUDY.dataset_table[wildcards.dataset].format == "table"
    return software("sampling", without="" if reads_table else "parsec_text.files")


def software_to_fit(method):
    return fitting_software(STUDY.base(method), STUDY.variants[method].settings)


def method_settings(method, *names):
    variant = asdict(STUDY.variants[method])
    digest = hashlib.sha256(str(software_to_fit(method)["code"]).encode()).hexdigest()
    own = {name: variant[name] for name in ("method", "seed", "settings", *names)}
    return own | {"cache": f"{CACHE}/fitting-{digest[:16]}"}


def owner_of_prior(wildcards):
    return next(name for name, own in STUDY.variants.items() if own.prior_name == wildcards.prior)


def prior_for(wildcards):
    if not STUDY.has_prior(wildcards.method):
        return []
    variant = STUDY.variants[wildcards.method]
    # A data set outside the background may share reviews with it, so its prior is its own too.
    left_out = variant.prior == "others" or wildcards.dataset not in STUDY.background
    scope = f"without/{wildcards.dataset}" if left_out else "all"
    return PRIOR.format(prior=variant.prior_name, scope=scope)


def compressor_uses(wildcards):
    """Each compressor to apply: the data set that it was fitted on, a band and a fold."""
    own = {(wildcards.dataset, band) for band in STUDY.bands_of(wildcards.method)}
    origins = sorted(own | STUDY.transfers(wildcards.method).items())
    return [(source, band, fold) for source, band in origins for fold in FOLDS]


def compressor_files(wildcards):
    per_band = load_method(STUDY.base(wildcards.method)).per_band
    return [
        f"{FITTED}/fold{fold}.json".format(
            dataset=source, method=wildcards.method, band=band if per_band else ANY_BAND
        )
        for source, band, fold in compressor_uses(wildcards)
    ]


def scoring_inputs(wildcards):
    dataset = wildcards.dataset
    teachers = {variant.analysers_learn_from for variant in STUDY.variants.values()}
    return {
        "tagged": [tagged_for(dataset, method) for method in STUDY.methods],
        "compressed": expand(COMPRESSED, dataset=dataset, method=STUDY.methods),
        "training": expand(TRAINING, dataset=dataset, method=STUDY.methods),
        "model": model_of(wildcards.analyser),
        **(spare_reviews(without=dataset) if "others" in teachers else {}),
    }
