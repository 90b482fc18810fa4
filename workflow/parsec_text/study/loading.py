"""From a study's config file to a checked `Study`."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from parsec_text.errors import InputError
from parsec_text.study.checks import check_study
from parsec_text.study.config import Study

_NESTED_NUMBERS = ("bands", "download", "sample", "settings", "transfer", "variants")


def load_study(config: dict[str, Any], project_file: Callable[[str], Path]) -> Study:
    """Complete `config`, in place, from the paper's config file, and check it.

    `project_file` finds a file of the project, which a workflow that uses this one may not have.
    """
    defaults = yaml.safe_load(project_file("config/config.yaml").read_text("utf-8"))
    # Through JSON, so that every key is a string, as the schema needs, and in a fixed order.
    as_json = json.dumps(_overlay(defaults, config), default=str)
    config.update(json.loads(as_json, object_pairs_hook=lambda pairs: dict(sorted(pairs))))
    config.update({key: _typed(config[key]) for key in _NESTED_NUMBERS})
    schema = yaml.safe_load(project_file("workflow/schemas/config.schema.yaml").read_text("utf-8"))
    problems = jsonschema.Draft202012Validator(schema).iter_errors(config)
    if problem := jsonschema.exceptions.best_match(problems):
        raise InputError(f"config{problem.json_path.removeprefix('$')}: {problem.message}")
    tables = project_file("resources/datasets.tsv"), project_file("resources/sources.tsv")
    study = Study.from_config(config, *tables)
    check_study(study)
    return study


def _overlay(base: Any, own: Any) -> Any:
    """Mappings merge and all else is replaced, as with Snakemake's own --configfile."""
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _overlay(base.get(key), value) for key, value in own.items()}
    return own


def _typed(value: Any) -> Any:
    """Inside a list or a mapping, Snakemake's --config leaves numbers and booleans as text."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    with suppress(AttributeError, ValueError):
        if isinstance(parsed := json.loads(value.lower()), int | float):
            return parsed
    return value
