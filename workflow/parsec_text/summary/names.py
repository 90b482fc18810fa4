"""What methods and analysers are called, and what they are. Snakemake reads this: keep it light."""

from parsec_text import analysers
from parsec_text.measure import statistics
from parsec_text.study.config import Study

POOLED = statistics.POOLED
PANEL_MEAN, HEADLINE_MEAN = "panel_mean", "headline_mean"
PANEL = tuple(sorted(analysers.PANEL))
STRONG = ("bert_stars", "distilbert", "flan_t5")
NEURAL_ANALYSER = "distilbert"
# With more headline analysers than this, the headline figure shows their mean.
MOST_HEADLINE_PANELS = 3

# A band is enforced on training reviews, so the rate on test reviews may fall a little short.
REACH_SLACK = 1.0

# The band of each of the paper's tables, by the table's number.
PAPER_TABLES = {2: 75, 3: 10, 4: 15, 5: 20, 6: 25, 7: 30, 8: 50}

METHODS = {
    "gist": ("gist", "Keeps the sentences and clauses that carry the opinion, as written."),
    "gist_no_rate": (
        "gist with no rate",
        "gist at its saved threshold, whatever that removes. Tables file it under a band.",
    ),
    "plus": ("plus", "Scores each word by learnt rules and deletes the lowest."),
    "plus_shipped": ("plus (shipped)", "The plus model that comes with the package."),
    "plus_transfer": ("plus (transfer)", "plus, fitted only on data sets other than the tested."),
    "parsec": (
        "PARSEC",
        "The paper's method: evolved rules delete words by their parts of speech.",
    ),
    "truncate": ("Truncation", "Keeps the first words of each review."),
    "head_tail": ("Head and tail", "Keeps the start and the end of each review."),
    "random": ("Random", "Deletes words at random."),
    "stop_words": ("Stop words", "Deletes common words such as “the”, until they run out."),
    "pos_filter": ("Part-of-speech filter", "Deletes the parts of speech with least sentiment."),
    "word_weights": ("Word weights", "Deletes the words that say least about the label."),
    "llmlingua2": ("LLMLingua-2 small", "Microsoft's neural prompt compressor, on BERT."),
    "llmlingua2_large": (
        "LLMLingua-2 large",
        "Microsoft's neural prompt compressor, on XLM-RoBERTa large.",
    ),
}
ANALYSERS = {
    "afinn": ("AFINN", "Adds up the scores of a fixed word list."),
    "char_lm": ("Character 8-grams", "A character language model for each class, trained here."),
    "enhanced_nb": ("Enhanced naive Bayes", "Naive Bayes on 1 to 3 words, trained here."),
    "maxent": ("Maximum entropy", "Logistic regression on words and word pairs, trained here."),
    "multinomial_nb": ("Naive Bayes", "Naive Bayes on word counts, trained here."),
    "textblob": ("TextBlob", "Averages the scores of a fixed list of adjectives."),
    "vader": ("VADER", "A fixed word list with rules for negation and emphasis."),
    "bert_stars": ("BERT stars", "A pretrained network that gives a review one to five stars."),
    "distilbert": ("DistilBERT", "A pretrained network, tuned on sentences from film reviews."),
    "flan_t5": ("FLAN-T5", "A language model, asked whether the review is positive or negative."),
    "gist_reading": ("gist's own reading", "The score that gist forms of a review to shorten it."),
}
_MEANS = {PANEL_MEAN: "Panel mean", HEADLINE_MEAN: "Headline mean"}
BUILT_IN = {name: shown for name, (shown, _) in (METHODS | ANALYSERS).items()} | _MEANS


def display(study: Study, name: str) -> str:
    if name in study.display_names:
        return study.display_names[name]
    if name not in BUILT_IN and name in study.methods:
        base = study.base(name)
        if base in BUILT_IN and name.startswith(f"{base}_"):
            return f"{BUILT_IN[base]} ({name.removeprefix(f'{base}_').replace('_', ' ')})"
    return BUILT_IN.get(name, name)


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
