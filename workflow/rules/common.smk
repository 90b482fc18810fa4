# The study's configuration, and where its files go. Everything is under results/<study>/:
#   compressors/<dataset>/<method>/<band>/   a file and a log for each fold
#   work/                                    what one stage hands to the next
#   tables/, figures/                        the results

import re
from dataclasses import asdict
from pathlib import Path

from parsec_text.errors import InputError
from parsec_text.methods import load_method
from parsec_text.study.config import ANY_BAND, PERCEPTRON_MODEL, analyser_code, method_code
from parsec_text.study.dependencies import code
from parsec_text.study.loading import load_study

try:
    STUDY = load_study(config, Path(str(workflow.current_basedir)).parents[1])
except InputError as error:
    raise WorkflowError(f"Can't start: {error}") from None

OUT = f"results/{STUDY.name}"
DOWNLOADS = config["downloads"]
CACHE = config["cache"] or f"{OUT}/work/cache"
FOLDS = range(config["test_folds"])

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
    return {
        "spare": expand(SPARE, dataset=[name for name in STUDY.background if name != without]),
        "reserved": expand(RESERVED, dataset=STUDY.background),
    }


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


def method_settings(method, *names):
    variant = asdict(STUDY.variants[method])
    return {name: variant[name] for name in ("method", "seed", "settings", *names)}


def owner_of_prior(wildcards):
    return next(name for name, own in STUDY.variants.items() if own.prior_name == wildcards.prior)


def prior_for(wildcards):
    if not STUDY.has_prior(wildcards.method):
        return []
    variant = STUDY.variants[wildcards.method]
    left_out = variant.prior == "others" and wildcards.dataset in STUDY.background
    scope = f"without/{wildcards.dataset}" if left_out else "all"
    return PRIOR.format(prior=variant.prior_name, scope=scope)


def compressor_uses(wildcards):
    """Each compressor to apply: the data set that it was fitted on, a band, a fold and its file."""
    method = wildcards.method
    per_band = load_method(STUDY.base(method)).per_band
    own = {(wildcards.dataset, band) for band in STUDY.bands_of(method)}
    path = f"{FITTED}/fold{{fold}}.json"
    return [
        (
            source,
            band,
            fold,
            path.format(dataset=source, method=method, band=band if per_band else ANY_BAND, fold=fold),
        )
        for source, band in sorted(own | STUDY.transfers(method).items())
        for fold in FOLDS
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
