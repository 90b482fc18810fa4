"""What each job runs. Rules pass it as a parameter, so Snakemake reruns a job when it changes."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from parsec_text.analysers import analyser_file, analyser_names
from parsec_text.methods import load_method
from parsec_text.study.dependencies import code, imported, user_code
from parsec_text.study.job import COSTLY_LIBRARIES


class Software(TypedDict):
    code: list[str]
    """Digests of the stage, and then of its method and analysers."""
    libraries: list[str]
    """The libraries that it needs, of those that are slow to import."""


def software(
    stage: str, method: str = "", analysers: Sequence[str] = (), without: str = ""
) -> Software:
    modules = [f"parsec_text.study.{stage}"] + [f"parsec_text.methods.{method}"] * bool(method)
    digests = [code(module, without=without) for module in modules]
    built_in = [f"parsec_text.analysers.{spec}" for spec in analysers if spec in analyser_names()]
    names = set(imported(*modules, *built_in, without=without))
    # There is no telling what a user's code or a neural model imports.
    if len(built_in) < len(analysers) or "transformers" in names:
        names |= COSTLY_LIBRARIES
    if "sklearn" in names:
        names.add("scipy")
    return {
        "code": [*digests, *map(analyser_code, analysers)],
        "libraries": sorted(names & {*COSTLY_LIBRARIES, "numba"}),
    }


def fitting_software(method: str, settings: Mapping[str, Any]) -> Software:
    return software("fitting", method, load_method(method).fitness_analysers(settings))


def analyser_code(spec: str) -> str:
    if spec in analyser_names():
        return code(f"parsec_text.analysers.{spec}")
    place = spec.rpartition(":")[0]
    own = user_code(analyser_file(spec), "" if place.endswith(".py") else place)
    return f"{spec} {own} {code('parsec_text.analysers')}"
