# The development set: 2,000 reviews in each of four categories, none of them in a study's sample.
# Methods are designed and tuned here, without afinn, enhanced_nb or distilbert.
study: development
development: true
datasets: [Amazon_Instant_Video, Apps_for_Android, Baby, Tools_and_Home_Improvement]
bands: [50, 75, 90]
analysers: [char_lm, maxent, multinomial_nb, textblob, vader]
methods:
  - plus
  - random_set
  - random_review
  - head_tail_set
  - head_tail_review
  - stop_words_set
  - stop_words_review
  - pos_filter_set
  - pos_filter_review
  - word_weights_set
  - word_weights_review
variants:
  random_set: { method: random, settings: { cut: set } }
  random_review: { method: random, settings: { cut: review } }
  head_tail_set: { method: head_tail, settings: { cut: set } }
  head_tail_review: { method: head_tail, settings: { cut: review } }
  stop_words_set: { method: stop_words, settings: { cut: set } }
  stop_words_review: { method: stop_words, settings: { cut: review } }
  pos_filter_set: { method: pos_filter, settings: { cut: set } }
  pos_filter_review: { method: pos_filter, settings: { cut: review } }
  word_weights_set: { method: word_weights, settings: { cut: set } }
  word_weights_review: { method: word_weights, settings: { cut: review } }
  # These two need the extra `neural`: --config 'methods=[llmlingua2_set,llmlingua2_review]'
  llmlingua2_set: { method: llmlingua2, settings: { cut: set } }
  llmlingua2_review: { method: llmlingua2, settings: { cut: review } }
summaries: []
