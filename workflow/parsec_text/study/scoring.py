"""One analyser's verdicts on a data set's test reviews, as written and compressed."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from parsec_text.analysers import load_analyser
from parsec_text.analysers.base import Analyser
from parsec_text.arrays import Ints
from parsec_text.parquet import read_columns, write_columns
from parsec_text.score_cache import ScoreCache
from parsec_text.study.sampling import Pool
from parsec_text.study.tagged import Tagged

Lessons = tuple[list[str], Ints]


@dataclass
class Judge:
    """An analyser behind a cache. It is fitted only if some text has no verdict yet."""

    analyser: Analyser
    folder: Path
    identity: tuple[str, ...]
    computed: int = 0
    reused: int = 0

    def verdicts(self, lessons: Lessons, texts: Sequence[str]) -> list[int]:
        learnt = json.dumps([lessons[0], lessons[1].tolist()]) if self.analyser.learns else ""
        store = ScoreCache(self.folder, *self.identity, hashlib.sha256(learnt.encode()).hexdigest())
        fitted = cache(lambda: self.analyser.fit(*lessons))

        def compute(new: list[str]) -> list[int]:
            signs: list[int] = np.sign(fitted().predict(new)).astype(int).tolist()
            return signs

        verdicts = store.get(texts, compute, 500 if self.analyser.revision() else 50_000)
        self.computed += store.computed
        self.reused += store.reused
        return verdicts


def score_dataset(
    dataset: str,
    inputs: Mapping[str, Sequence[str]],
    output: str,
    *,
    spec: str,
    model: str | None,
    code: str,
    cache_folder: str,
    learn_from: Mapping[str, str],
    seed: int,
) -> str:
    """`inputs` has `tagged`, `compressed` and `training` for each method of `learn_from`.

    Returns a line for the log.
    """
    analyser = load_analyser(spec)
    if model:
        analyser = analyser.with_model(model)
    judge = Judge(analyser, Path(cache_folder), (dataset, analyser.revision() or code))
    read_tagged = cache(Tagged.read)

    rows: dict[str, list[Any]] = defaultdict(list)
    # What to learn from -> the texts to judge, and the column and row that each verdict is for.
    requests: dict[tuple[Any, ...], list[tuple[str, str, int]]] = defaultdict(list)
    files = zip(inputs["tagged"], inputs["compressed"], inputs["training"], strict=True)
    for (method, teacher), (view, path, training) in zip(learn_from.items(), files, strict=True):
        tagged = read_tagged(view).columns
        part = read_columns(path, "source", "band", "review", "text")
        first = len(rows["review"])
        for row, (band, review, text) in enumerate(
            zip(part["band"], part["review"], part["text"], strict=True), first
        ):
            usual: tuple[Any, ...] = (view, tagged["fold"][review], teacher == "others")
            retrained = (*usual, training, band) if teacher == "compressed" else usual
            requests[usual].append((tagged["baseline"][review], "original", row))
            requests[retrained].append((text, "compressed", row))
        rows["method"] += [method] * len(part["review"])
        for name in ("source", "band", "review"):
            rows[name] += part[name]

    @cache
    def others(size: int) -> Lessons:
        pool = Pool.read(inputs["spare"], inputs["reserved"])
        # The pool alternates positive and negative reviews, so pairs keep it balanced.
        pairs = np.random.default_rng(seed).permutation(len(pool.texts) // 2)[: size // 2]
        chosen = (2 * pairs[:, None] + [0, 1]).ravel()
        return [pool.texts[review] for review in chosen], pool.labels[chosen]

    def lessons(view: str, fold: int, foreign: bool, path: str = "", band: int = 0) -> Lessons:
        tagged = read_tagged(view)
        reviews = tagged.training_for(fold)
        if foreign:
            return others(len(reviews))
        if not path:
            return tagged.baseline(reviews), tagged.labels(reviews)
        compressed = zip(*read_columns(path, "band", "fold", "text").values(), strict=True)
        return [text for *key, text in compressed if key == [band, fold]], tagged.labels(reviews)

    for column in ("original", "compressed"):
        rows[column] = [0] * len(rows["review"])
    for key, wanted in requests.items():
        texts = [text for text, _, _ in wanted]
        answers = {"": judge.verdicts(lessons(*key), texts)}
        if (tokens := analyser.count_tokens(texts)) is not None:
            answers["tokens"] = tokens
        for kind, values in answers.items():
            for (_, column, row), value in zip(wanted, values, strict=True):
                name = _TOKEN_COLUMNS[column] if kind else column
                if name not in rows:
                    rows[name] = [0] * len(rows["review"])
                rows[name][row] = value
    write_columns(output, **rows)
    return f"{judge.computed} texts scored, {judge.reused} verdicts reused"


_TOKEN_COLUMNS = {"original": "tokens_original", "compressed": "tokens"}
