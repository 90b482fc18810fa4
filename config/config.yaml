# The paper, at its full settings. Every other study starts from this file; see README.md.
study: paper
seed: 2017

datasets: &categories
  - Amazon_Instant_Video
  - Apps_for_Android
  - Automotive
  - Baby
  - Beauty
  - Digital_Music
  - Health_and_Personal_Care
  - Musical_Instruments
  - Patio_Lawn_and_Garden
  - Pet_Supplies
  - Tools_and_Home_Improvement
  - Toys_and_Games
background: *categories
dataset_table: null
source_table: null
mirror: ../shared/data
downloads: resources/downloads
download: { timeout: 30, retries: 3 }
cache: null

sample: { per_label: 1000, spare_per_label: 1500, folds: 5 }
development: false
test_folds: 5
tagger: perceptron

methods: [parsec]
bands: [10, 15, 20, 25, 30, 50, 75]
analysers: [char_lm, enhanced_nb, maxent, multinomial_nb, vader, textblob, afinn]

settings:
  parsec: { population: 250, generations: 100, crossover: 0.6 }
variants:
  plus_transfer: { method: plus, prior: others, adapt: false }
models:
  distilbert: distilbert/distilbert-base-uncased-finetuned-sst-2-english
  llmlingua2: microsoft/llmlingua-2-bert-base-multilingual-cased-meetingbank

summaries: [paper]
pairs: []
transfer: { methods: [], band: 75 }
resamples: 2000
