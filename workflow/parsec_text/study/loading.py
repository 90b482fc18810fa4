"""From a study's config file to a checked `Study`."""

import json
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from parsec_text.errors import InputError
from parsec_text.study.config import Study


def load_study(config: dict[str, Any], project: Path) -> Study:
    """Complete `config`, in place, from the paper's config file, and check it."""
    defaults = yaml.safe_load((project / "config" / "config.yaml").read_text("utf-8"))
    # Through JSON, so that every key is a string, as the schema needs.
    config.update(json.loads(json.dumps(_overlay(defaults, config), default=str)))
    schema = yaml.safe_load((project / "workflow/schemas/config.schema.yaml").read_text("utf-8"))
    problems = jsonschema.Draft202012Validator(schema).iter_errors(config)
    if problem := jsonschema.exceptions.best_match(problems):
        raise InputError(f"config{problem.json_path.removeprefix('$')}: {problem.message}")
    return Study.from_config(config, project / "resources")


def _overlay(base: Any, own: Any) -> Any:
    """Mappings merge and all else is replaced, as with Snakemake's own --configfile."""
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _overlay(base.get(key), value) for key, value in own.items()}
    return own
