import re

import pytest
import yaml

from parsec_text.errors import InputError
from parsec_text.study.config import Variant
from parsec_text.study.loading import load_study
from workflow.tiny_study import CONFIG, PROJECT, Folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path, tmp_path).write_inputs()


def load(**changes):
    return load_study(CONFIG | changes, PROJECT.joinpath)


def variant(**fields):
    return {"methods": ["own"], "variants": {"own": {"method": "word_weights", **fields}}}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"band": [30]}, "'band' was unexpected"),
        ({"sample": {"perlabel": 5}}, "config.sample: .*'perlabel'"),
        ({"bands": [99]}, "config.bands.0.: 99 is greater than the maximum"),
        ({"bands": 30}, "config.bands: 30 is not of type 'array'"),
        ({"methods": ["parsek"]}, "unknown method 'parsek'.* plus_transfer"),
        ({"pairs": [["parsec", "pluss"]]}, "unknown method 'pluss'"),
        ({"transfer": {"methods": ["pluss"]}}, "unknown method 'pluss'"),
        ({"settings": {"parsec": {"populaton": 5}}}, "unknown setting 'populaton'"),
        ({"settings": {"parsec": {"population": "many"}}}, "settings.parsec: .* wrong type"),
        ({"settings": {"plus": {"nothing": 5}}}, "settings.plus: unknown setting"),
        ({"datasets": ["Babby"]}, "unknown data set 'Babby'"),
        ({"dataset_table": "absent.tsv"}, "absent.tsv: can't be read"),
        ({"test_folds": 3}, "test_folds is more than"),
        ({"sample": {"per_label": 4}}, "folds is more than sample.per_label"),
        ({"sample": {"spare_per_label": 0}}, "word_weights learns from spare reviews"),
        ({"analysers": ["vadar"]}, "Unknown analyser 'vadar'"),
        ({"analysers": ["absent.py:judge"]}, "absent.py: no such analyser file"),
        ({"analysers": ["mes juges/own.py:keyword"]}, "has no function 'keyword'"),
        (variant(lemmatize=True), "'lemmatize' was unexpected"),
        (variant(method="weights"), "variants.own: unknown method 'weights'"),
        (variant(bands=[50]), "own has none of the study's bands"),
        (variant(adapt=False, prior="none"), "neither a prior nor"),
        (variant(prior="others") | {"background": ["shop"]}, "other than the one tested"),
    ],
)
def test_a_mistake_is_named_in_one_line(folder, changes, cause):
    with pytest.raises(InputError, match=cause) as error:
        load(**changes)
    assert "\n" not in str(error.value)


def test_a_missing_data_file(folder):
    (folder.path / "avis récents.csv").unlink()
    with pytest.raises(InputError, match="csv is neither a file nor a source"):
        load()


def test_a_users_analyser_that_is_not_python(folder):
    folder.write("mes juges/own.py", "\ndef keywords(texts)\n")
    with pytest.raises(InputError, match=r"own\.py, line 2"):
        load()


def test_numbers_and_booleans_from_the_command_line(folder):
    study = load(bands=["50", "20"], **variant(lemmatise="False", settings={"smoothing": "1e-3"}))
    assert study.bands == (20, 50)
    assert study.variants["own"].lemmatise is False
    assert study.variants["own"].settings["smoothing"] == 0.001


def test_every_key_is_documented():
    schema = yaml.safe_load((PROJECT / "workflow/schemas/config.schema.yaml").read_text())
    keys = set(Variant.__annotations__)
    for key, rule in schema["properties"].items():
        keys |= {f"{key}.{inner}" for inner in rule.get("properties", ())} or {key}
    assert keys <= set(re.findall(r"`([\w.]+)`", (PROJECT / "config/README.md").read_text()))
