# A quick study on IMDB reviews. It needs no download but the packages.
study: demo
datasets: [imdb]
background: [imdb]
sample: { per_label: 200, spare_per_label: 600, folds: 3 }
test_folds: 3
tagger: lexicon
methods: [parsec, parsec_seed_2, plus, random, word_weights]
bands: [20, 50, 75]
settings:
  parsec: { population: 60, generations: 30 }
variants:
  parsec_seed_2: { method: parsec, seed: 2, bands: [50] }
summaries: [paper, comparison, transfer, ablation]
pairs: [[plus, parsec], [plus, word_weights], [parsec, random]]
transfer: { methods: [parsec], band: 75 }
