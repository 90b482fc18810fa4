# What each ingredient of plus, and each reading of the paper, is worth.
study: ablation
datasets: [Apps_for_Android, Baby, Beauty]
bands: [50, 75]
summaries: [ablation]
methods:
  - plus
  - plus_no_prior
  - plus_no_adaptation
  - plus_no_seeding
  - plus_no_ascent
  - plus_no_agreement
  - plus_no_pairs
  - plus_no_neighbours
  - plus_no_negated
  - plus_no_position
  - plus_no_length
  - plus_no_clause
  - plus_no_anchor
  - plus_with_evolution
  - plus_evolution_only
  - plus_retrained
  - plus_other_categories
  - plus_seed_2
  - plus_seed_3
  - plus_seed_4
  - plus_seed_5
  - parsec
  - parsec_lexicon_tagger
  - parsec_lemmatised
  - parsec_five_tags
  - parsec_in_turn
  - parsec_random_search
  - parsec_retrained
  - parsec_other_categories
  - parsec_seed_2
  - parsec_seed_3
  - parsec_seed_4
  - parsec_seed_5
variants:
  plus_no_prior: { method: plus, prior: none }
  plus_no_adaptation: { method: plus, adapt: false }
  plus_no_seeding: { method: plus, settings: { seeded: false } }
  plus_no_ascent: { method: plus, settings: { epochs: 0 } }
  plus_no_agreement: { method: plus, settings: { agreement: 0 } }
  plus_no_pairs: { method: plus, settings: { without: [pair] } }
  plus_no_neighbours: { method: plus, settings: { without: [after, before] } }
  plus_no_negated: { method: plus, settings: { without: [negated] } }
  plus_no_position: { method: plus, settings: { without: [from_start, from_end] } }
  plus_no_length: { method: plus, settings: { without: [length] } }
  plus_no_clause: { method: plus, settings: { clause_share: 0 } }
  plus_no_anchor: { method: plus, settings: { anchor: false } }
  plus_with_evolution: { method: plus, settings: { generations: 50 } }
  plus_evolution_only: { method: plus, settings: { epochs: 0, generations: 50 } }
  plus_retrained: { method: plus, analysers_learn_from: compressed }
  plus_other_categories: { method: plus, analysers_learn_from: others }
  plus_seed_2: { method: plus, seed: 2 }
  plus_seed_3: { method: plus, seed: 3 }
  plus_seed_4: { method: plus, seed: 4 }
  plus_seed_5: { method: plus, seed: 5 }
  parsec_lexicon_tagger: { method: parsec, tagger: lexicon }
  parsec_lemmatised: { method: parsec, lemmatise: true }
  parsec_five_tags: { method: parsec, settings: { max_tags: 5 } }
  parsec_in_turn: { method: parsec, settings: { order: in_turn } }
  parsec_random_search: { method: parsec, settings: { strategy: random } }
  parsec_retrained: { method: parsec, analysers_learn_from: compressed }
  parsec_other_categories: { method: parsec, analysers_learn_from: others }
  parsec_seed_2: { method: parsec, seed: 2 }
  parsec_seed_3: { method: parsec, seed: 3 }
  parsec_seed_4: { method: parsec, seed: 4 }
  parsec_seed_5: { method: parsec, seed: 5 }
