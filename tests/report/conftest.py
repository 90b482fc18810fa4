from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from parsec_text.report.about import About
from parsec_text.report.page import write_page
from parsec_text.summary import catalogue
from parsec_text.summary.files import Files
from parsec_text.text.corpus import Corpus
from report.hostile import NAME, REVIEW, RULE
from summary.synthetic import Study, make_plan

BENCHMARKS = {
    f"evolve/{NAME}/random/any": "2.5\t300.4",
    "evolve/Baby/random/any": "4.0\t120",
    "evolve/Dropped/random/any": "99\t999",
    "fetch/reviews.tsv": "0.1\tNA",
    "report_page/all": "99\t999",
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return str(path)


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    """A made-up study with its page. Review i loses every word whose place is i modulo 3."""
    folder = tmp_path_factory.mktemp("study")
    bands = {"word_weights": [50, 75], "random": [50, 75], "stop_words": [75]}
    plan = make_plan(bands, ["Baby", NAME], ["afinn", "vader"])
    study = Study(folder, plan).summarise(*catalogue.ALWAYS)
    places = np.arange(len(Corpus([REVIEW])))
    for dataset in plan.datasets:
        sample = pd.read_parquet(folder / f"work/samples/{dataset}.parquet")
        texts = [f"{REVIEW}{'!' * review}" for review in range(len(sample))]
        write(
            folder / f"work/tagged/{dataset}/lexicon.parquet",
            sample.assign(text=texts).to_parquet(),
        )
        for path in (folder / "work/compressed" / dataset).iterdir():
            rows = pd.read_parquet(path)
            rows["deleted"] = [places % 3 == review % 3 for review in rows["review"]]
            rows.to_parquet(path)
        usage = pd.DataFrame({"band": 75, "rule": [RULE, dataset], "words": [7, 9]})
        write(folder / f"work/usage/{dataset}/random.csv", usage.to_csv(index=False))
    for job, figures in BENCHMARKS.items():
        write(folder / f"benchmarks/{job}.tsv", f"s\tmax_rss\n{figures}\n")
    write(folder / "work/models/distilbert.txt", "abc123  some/model\n")
    items = [item for name in catalogue.ALWAYS for item in catalogue.items(name, plan)]
    about = About(
        name="made_up",
        summaries=[],
        views=dict.fromkeys(bands, "lexicon"),
        captions={item.caption: "About ``delta``." for item in items},
        config=f"datasets: [{NAME}]",
        wildcard_values=[*plan.datasets, *bands, "any", "all"],
        source_records=[write(folder / "reviews.tsv.sha256", "feed01  reviews.tsv\n")],
        own_files=[write(folder / "mine.csv", "abc")],
    )
    inputs = {
        kind: list(filter(Path.is_file, folder.glob(f"work/{kind}/**/*")))
        for kind in ("tagged", "compressed", "verdicts", "usage", "models")
    }
    inputs["tables"] = list(folder.glob("tables/*"))
    files = Files(inputs, [folder / "tables/timing_stages.csv"])
    write_page(plan, about, files, folder / "report.html")
    return study, files
