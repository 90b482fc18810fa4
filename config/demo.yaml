# A quick study on IMDB reviews. It needs no download but the packages.
study: demo
datasets: [imdb]
background: [imdb]
sample: { per_label: 300, spare_per_label: 500 }
tagger: lexicon
bands: [20, 50, 75]
settings:
  parsec: { population: 60, generations: 30 }
