"""Algorithms 1, 5 and 6 of the paper, typed out in plain Python.

A review is a list of (word, tag) pairs, in which a punctuation mark has the tag None.
"""

from fractions import Fraction

from vaderSentiment.vaderSentiment import NEGATE, SentimentIntensityAnalyzer

DICTIONARY = {
    word: round(10 * value) for word, value in SentimentIntensityAnalyzer().lexicon.items()
}


def flagged(rules, review):
    """Algorithm 1: the indices that the rules delete."""
    flags = set()
    for tags, decisions in rules:
        for i in range(len(review) - len(tags) + 1):
            match = True
            for j in range(len(tags)):
                found = review[i + j][1]
                if found is None or (tags[j] != "*" and tags[j] != found):
                    match = False
                    break
            if match:
                for k in decisions:
                    flags.add(i + k)
    return flags


def compress(rules, review):
    flags = flagged(rules, review)
    return [token for i, token in enumerate(review) if i not in flags]


def sentiment(review):
    """Algorithm 5, reduced to the score's sign."""
    score, negation = 0, False
    for word, tag in review:
        if tag is not None and word in DICTIONARY:
            score += -DICTIONARY[word] if negation else DICTIONARY[word]
        is_negator = tag is not None and (word in NEGATE or word.endswith("n't"))
        negation = not negation if is_negator else False
    return (score > 0) - (score < 0)


def fitness(rules, reviews, original_sentiments, correct_sentiments):
    """Algorithm 6."""
    raw_fitness = change = 0
    for review, original, correct in zip(
        reviews, original_sentiments, correct_sentiments, strict=True
    ):
        compressed = compress(rules, review)
        found = sentiment(compressed)
        if found != original:
            raw_fitness += 1 if found == correct else -1
        change += len(review) - len(compressed)
    return raw_fitness + Fraction(change, 2 * len(reviews)) - Fraction(len(rules), 10)


def as_reviews(corpus, tag_names):
    """A tagged corpus in the form above."""
    keys, types = corpus.types
    reviews = []
    for start, end in zip(corpus.bounds, corpus.bounds[1:], strict=False):
        review = []
        for word in range(start, end):
            if corpus.starts_clause[word] and word > start:
                review.append((".", None))
            review.append((keys[types[word]], tag_names[corpus.tags[word]]))
        reviews.append(review)
    return reviews
