# LLMLingua-2 as a rival and DistilBERT as a judge, on the first fold. Needs the extra `neural`.
study: neural
test_folds: 1
methods: [parsec, plus, plus_transfer, word_weights, llmlingua2]
bands: [20, 50, 75, 90]
analysers: [char_lm, enhanced_nb, maxent, multinomial_nb, vader, textblob, afinn, distilbert]
# Outside the study's folder, so that the models' scores outlive it.
cache: results/model-scores
summaries: [paper, comparison, neural]
pairs:
  - [plus_transfer, llmlingua2]
  - [plus, llmlingua2]
  - [plus, parsec]
  - [plus, word_weights]
