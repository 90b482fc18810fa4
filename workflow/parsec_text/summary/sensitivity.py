"""How far the verdict on the paper depends on what its "LingPipe" is taken to be."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from parsec_text.measure.page import signed
from parsec_text.study.config import Study
from parsec_text.summary import plotting
from parsec_text.summary.estimates import change, resample_change
from parsec_text.summary.files import Files
from parsec_text.summary.tables import Table
from parsec_text.summary.trials import Trial, load_trials

CLASSIFIERS = {
    "char_lm": "character 8-grams",
    "char_lm_5": "character 5-grams",
    "char_lm_3": "character 3-grams",
    "multinomial_nb": "word naive Bayes",
    "maxent": "word logistic regression",
}
TRAININGS = {
    "same": "the same category",
    "compressed": "the same, compressed",
    "others": "other categories",
    "films": "film reviews",
}
PAPER = "the paper's LingPipe"
CAPTION = (
    "Change in accuracy (points) at each band, for each thing that the paper's LingPipe may have "
    "been. This analysis was made after the claims were judged, and changes no verdict."
)
NOTES = (
    "Accuracy is in per cent, on uncompressed reviews. Gap is the mean distance from the paper's "
    "row, in points. A classifier that is near chance has little accuracy to lose.",
    "Character 8-grams trained on the same category are char_lm, by which the claims were judged.",
    "The same, compressed: trained afresh on each band's compressed training reviews, and compared "
    "with the classifier that neither learns from compressed reviews nor reads them.",
    "Other categories: as many reviews as the training folds hold. Film reviews: Pang and Lee's "
    "2,000, lower-cased and tokenised, on which LingPipe's tutorial trains.",
)
_COLUMNS = ["n", "rate", "original", "compressed", "delta", "ci_low", "ci_high", "agreement"]


def summarise(study: Study, files: Files) -> None:
    published = pd.read_csv(files.paths("published")[0], sep="\t")
    paper = published.query("dataset == 'all' and paper_analyser == 'LingPipe'")
    paper = paper.set_index("band").sort_index()
    rows = pd.DataFrame(_changes(study, files))
    rows["paper"] = rows["band"].map(paper["delta"])
    files.write("sensitivity", rows)
    files.write("beside_paper", Table(_beside_paper(rows, paper), CAPTION, NOTES, decimals=1))
    plotting.save(_figure(rows, paper), files, "sensitivity")


def finding(table: pd.DataFrame) -> str:
    """What the table `beside_paper` says, in a few sentences."""
    paper, ours = table.iloc[0], table.iloc[1:]
    band = max(filter(str.isdigit, paper.dropna().index), key=int)
    by_classifier = ours[ours["trained_on"] == TRAININGS["same"]].sort_values(band)
    worst, best = by_classifier.iloc[0], by_classifier.iloc[-1]
    nearest = by_classifier.sort_values("gap").iloc[0]
    by_training = ours[ours["classifier"] == CLASSIFIERS["char_lm"]].sort_values(band)
    mildest = by_training.iloc[-1]
    return (
        "LingPipe is a library of several classifiers, and the paper does not say which it used."
        f" Where the paper has {signed(paper[band])} points, at band {band}, five candidates give"
        f" from {signed(best[band])} ({best['classifier']}) to {signed(worst[band])}"
        f" ({worst['classifier']}). Over all bands, {nearest['classifier']} follows the paper most"
        f" closely, {nearest['gap']:.1f} points away on average. It is also unstated what the"
        f" classifier learnt from. At their mildest, trained on {mildest['trained_on']},"
        f" {mildest['classifier']} give {signed(mildest[band])}; they are then right on"
        f" {mildest['accuracy']:.0f}% of whole reviews, against the paper's"
        f" {paper['accuracy']:.0f}%."
    )


def _changes(study: Study, files: Files) -> Iterator[dict[str, object]]:
    trials = load_trials(study, files)
    verdicts = {
        (path.parent.name, dataset, band): rows.sort_values("review")
        for path in files.paths("trainings")
        for (dataset, band), rows in pd.read_parquet(path).groupby(["dataset", "band"])
    }

    def judged(trial: Trial, trained_on: str, name: str) -> Trial:
        key = trial.key
        # Band 0 is the reviews as written, which retraining leaves to the usual classifier.
        before = verdicts["same" if trained_on == "compressed" else trained_on, key.dataset, 0]
        after = verdicts[trained_on, key.dataset, key.band]
        sides = ({name: rows[name].to_numpy(np.int8)} for rows in (before, after))
        return Trial(key, trial.reviews, trial.labels, trial.totals, *sides)

    for trained_on, name, band in product(TRAININGS, CLASSIFIERS, study.bands_of("parsec")):
        own = [
            judged(trial, trained_on, name) for trial in trials.own("parsec", band, study.datasets)
        ]
        draws = [resample_change(study, trial, name, [name]) for trial in own]
        figures = change(own, [name], draws)
        names = {"classifier": name, "trained_on": trained_on, "band": band}
        yield names | {column: figures[column] for column in _COLUMNS}


def _beside_paper(rows: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    table: list[dict[str, object]] = [
        {"classifier": PAPER, "trained_on": "not stated", "accuracy": paper["original"].max()}
        | {str(band): paper["delta"].get(band) for band in rows["band"].unique()}
    ]
    table += [
        {
            "classifier": CLASSIFIERS[str(name)],
            "trained_on": TRAININGS[str(trained_on)],
            "accuracy": own["original"].iloc[0],
            **dict(zip(own["band"].astype(str), own["delta"], strict=True)),
            "gap": (own["delta"] - own["paper"]).abs().mean(),
        }
        for (trained_on, name), own in rows.groupby(["trained_on", "classifier"], sort=False)
    ]
    return pd.DataFrame(table)


def _figure(rows: pd.DataFrame, paper: pd.DataFrame) -> Figure:
    figure, panels = plotting.grid(len(TRAININGS), 2, (3, 2.6), 2, sharex=True, sharey=True)
    among = list(CLASSIFIERS)
    entries = [plotting.legend_entry(name, label, among) for name, label in CLASSIFIERS.items()]
    for axes, (trained_on, title) in zip(panels, TRAININGS.items(), strict=True):
        plotting.draw_zero(axes)
        for name, own in rows[rows["trained_on"] == trained_on].groupby("classifier"):
            plotting.draw_curve(axes, own, str(name), among=among)
        lines = axes.plot(paper["delta"], "x--k", mew=1, label=PAPER, zorder=4)
        axes.set(title=f"Trained on {title}")
    plotting.label_axes(figure, plotting.RATE_LABEL, plotting.CHANGE_LABEL)
    plotting.add_legend(figure, [*entries, *lines, *plotting.unreached_entry(rows)])
    return figure
