# Every method but LLMLingua-2, on the paper's data and folds.
study: comparison
methods: [parsec, plus, plus_transfer, random, head_tail, stop_words, pos_filter, word_weights]
bands: [20, 50, 75, 90]
summaries: [comparison, transfer]
pairs:
  - [plus, parsec]
  - [plus, plus_transfer]
  - [plus, random]
  - [plus, head_tail]
  - [plus, stop_words]
  - [plus, pos_filter]
  - [plus, word_weights]
  - [plus_transfer, word_weights]
  - [parsec, random]
  - [parsec, stop_words]
  - [parsec, pos_filter]
transfer: { methods: [parsec, plus], band: 75 }
