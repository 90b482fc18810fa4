import random
from fractions import Fraction

import numpy as np
import pytest

import oracle
from invented_reviews import reviews
from parsec_text.errors import InputError
from parsec_text.methods.base import Training
from parsec_text.methods.parsec import Parsec, kernels
from parsec_text.methods.parsec.evolution import generations, rule_of
from parsec_text.methods.parsec.index import ANY_TAG, TAG_BITS, index_words
from parsec_text.methods.parsec.rules import Rule
from parsec_text.methods.parsec.settings import Search
from parsec_text.text.corpus import Corpus
from parsec_text.text.render import render
from parsec_text.text.tagging import TAG_INDEX, TAGS, tags_of

FEW_TAGS = ["DT", "JJ", "NN"]


def compressor(rules, order="together"):
    return Parsec("lexicon", order, 50, 50, 0, [Rule(*rule).to_json() for rule in rules])


def tagged(text, tags):
    corpus = Corpus([text])
    corpus.tags = np.array([TAG_INDEX[tag] for tag in tags.split()])
    return corpus


def apply(rules, text, tags, order="together"):
    corpus = tagged(text, tags)
    return render(corpus, compressor(rules, order).delete(corpus, 50))[0]


def test_the_rules_of_figure_1():
    assert apply([(["JJ", "NN"], [0])], "a great product", "DT JJ NN") == "a product"
    assert apply([(["NN", "VB", "RB"], [0, 2])], "dogs run fast", "NN VB RB") == "run"
    assert apply([(["IN", "*", "VB"], [1])], "if you go", "IN PRP VB") == "if go"


def test_a_rule_stops_at_punctuation():
    text = "This book was really funny. Great, tomorrow is Friday."
    tags = "DT NN VBD RB JJ JJ NN VBZ NNP"
    assert apply([(["JJ", "JJ"], [0, 1]), (["RB", "*", "JJ"], [0])], text, tags) == text


def test_the_papers_56_words_become_22():
    # The example of section V, quoted from the paper.
    text = (
        "this be a wonderful movie involve fascinating people who be such great actor and actress."
        " the event be interesting and I never get tire of watch the episode. I be so sad to see"
        " that they be not go to keep go with the life of all these inhabitant of Lark rise and"
        " candleford. Mrs. Hamlin"
    )
    corpus = Corpus([text])
    kept = [0, 1, 3, 4, 5, 6, 7, 8, 14, 22, 23, 30, 31, 32, 33, 37, 40, 41, 51, 53, 54, 55]
    assert (len(corpus), len(kept)) == (56, 22)
    assert render(corpus, ~np.isin(np.arange(56), kept)) == [
        "this be wonderful movie involve fascinating people who actress. get tire. so sad to see"
        " not keep go rise candleford. Mrs. Hamlin"
    ]


def test_the_two_readings_of_rule_order_differ():
    rules = [(["JJ", "NN"], [0]), (["DT", "NN"], [0])]
    assert apply(rules, "a great product", "DT JJ NN") == "a product"
    assert apply(rules, "a great product", "DT JJ NN", "in_turn") == "product"


def random_corpus(rng):
    """Few tags and many negators, so that rules overlap and negations chain."""
    words = ["good", "bad", "love", "not", "never", "isn't", "no", "box", "the", ",", "."]
    lengths = [0, 1, 0, 1, *(rng.randint(0, 30) for _ in range(40))]
    rng.shuffle(lengths)
    corpus = Corpus([" ".join(rng.choices(words, k=length)) for length in lengths])
    corpus.tags = np.array([TAG_INDEX[rng.choice(FEW_TAGS)] for _ in range(len(corpus))])
    return corpus, np.array(rng.choices([1, -1], k=len(lengths)))


def random_rule(rng):
    inner = rng.choices([*FEW_TAGS, "*"], k=rng.choice([0, 1, 1, 2, 4]))
    tags = (rng.choice(FEW_TAGS), *inner, rng.choice(FEW_TAGS))
    return Rule(tags, tuple(sorted(rng.sample(range(len(tags)), rng.randint(1, len(tags))))))


def gene_of(rule):
    gene = len(rule.tags) << kernels.LENGTH_SHIFT
    gene += sum(1 << kernels.DECISIONS_SHIFT + index for index in rule.delete)
    return gene + sum(
        TAG_INDEX.get(tag, ANY_TAG) << TAG_BITS * i for i, tag in enumerate(rule.tags)
    )


def oracle_fitness(rules, corpus, labels):
    plain = oracle.as_reviews(corpus, TAGS)
    return oracle.fitness(rules, plain, list(map(oracle.sentiment, plain)), labels.tolist())


@pytest.mark.parametrize("seed", range(20))
def test_deletions_match_the_oracle(seed):
    rng = random.Random(seed)
    corpus, _ = random_corpus(rng)
    rules = [random_rule(rng) for _ in range(rng.randint(1, 6))]
    together, in_turn = [], []
    for review in oracle.as_reviews(corpus, TAGS):
        flags = oracle.flagged(rules, review)
        together += [i in flags for i, (_, tag) in enumerate(review) if tag]
        left = [(i, tag) for i, (_, tag) in enumerate(review)]
        for rule in rules:
            left = oracle.compress([rule], left)
        in_turn += [(i, tag) not in left for i, (_, tag) in enumerate(review) if tag]
    assert compressor(rules).delete(corpus, 50).tolist() == together
    assert compressor(rules, "in_turn").delete(corpus, 50).tolist() == in_turn


@pytest.mark.parametrize("seed", range(20))
def test_fresh_and_incremental_fitness_match_the_oracle(seed):
    rng = random.Random(seed)
    corpus, labels = random_corpus(rng)
    words, sentiment = index_words(corpus, labels)
    origin = parent = kernels.uncompressed(sentiment)
    masks = kernels.no_masks(len(corpus))
    # Room for only a few masks, so that the table is emptied again and again.
    masks = masks._replace(slots=masks.slots[:16].copy()) if seed % 2 else masks
    rules = [random_rule(rng)]
    for _ in range(15):
        place = rng.randrange(len(rules))
        rules[place : place + rng.randint(0, 2)] = [
            random_rule(rng) for _ in range(rng.randint(1, 2))
        ]
        genes = np.array([gene_of(rule) for rule in rules])
        fresh, parent = (
            kernels.score(
                genes, *kernels.deletions(genes, start, words, masks), start, origin, sentiment
            )
            for start in (origin, parent)
        )
        assert [rule_of(gene) for gene in genes] == rules
        assert all(np.array_equal(a, b) for a, b in zip(fresh, parent, strict=True))
        assert fresh.removed == compressor(rules).delete(corpus, 50).sum()
        extra = Fraction(fresh.removed, 2 * len(labels)) - Fraction(len(rules), 10)
        assert fresh.raw_fitness + extra == oracle_fitness(rules, corpus, labels)


def training(band, seed=0):
    texts, labels = reviews(60)
    corpus = Corpus(texts)
    tags_of(corpus, "lexicon")
    return Training(corpus, labels, seed, band)


@pytest.mark.parametrize(
    ("band", "settings"), [(10, {}), (30, {"max_tags": 6}), (75, {}), (20, {"strategy": "random"})]
)
def test_every_member_obeys_its_bounds_and_the_best_is_never_lost(band, settings):
    given, search = training(band), Search(population=8, generations=20, **settings)
    fewest, most = search.bounds_for(band)
    best = []
    for population, fitness in generations(given, search):
        assert len(population) == 8
        for member in population:
            rules = [rule_of(gene) for gene in member.genes]
            assert fewest <= len(set(rules)) == len(rules) <= most
            assert all(2 <= len(rule.tags) <= search.max_tags for rule in rules)
            assert band <= 100 * compressor(rules).delete(given.corpus, band).mean() <= band + 3
        best.append(fitness.max())
    assert Fraction(int(fitness[-1]), 600) == oracle_fitness(rules, given.corpus, given.labels)
    assert best == sorted(best) and len(best) == 21
    # On so few words, 500 rules overlap too much for a short search to find a better set.
    assert best[-1] > best[0] or band == 75


def test_a_seed_gives_one_compressor():
    first, again, other = (Parsec.fit(training(20, seed), generations=5) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("texts", "settings", "cause"),
    [
        (["Good. Bad. Fine box."] * 40, {}, "in clauses that a rule fits in"),
        (reviews(40)[0], {"rule_bounds": {75: (1, 2)}}, "no 1 to 2 rules land in it"),
        (["a box", ""], {}, "only 2 words"),
    ],
)
def test_an_unreachable_band_is_an_error(texts, settings, cause):
    with pytest.raises(InputError, match=f"can't reach the band 75-78%.*{cause}"):
        Parsec.fit(Training(Corpus(texts), np.ones(len(texts)), band=75), **settings)
