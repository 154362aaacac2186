# What `senti train` builds. senti/workflow/recipe.py adds the systems, and epochs that suit the file.
title: Models from your reviews
seeds: [0]
judging: {by_sentence: true, required: false}

build:
  corpora: [reviews]
  tables: [own/verdict, own/reading, own/scores, own/rewrites, own/samples]

sampling:
  samples: 1000

sources:
  reviews.jsonl: {path: reviews.jsonl}

corpora:
  reviews:
    classifier: {min_count: 2, embedding_size: 64, learning_rate: 0.002}

systems:
  reviser:
    corpora: [reviews]
    settings: {sentences: 3000, validation_sentences: 400}
  prompted_lm: &whole {corpora: [reviews], settings: {whole_reviews: true}, sampling: {samples: 500}}
  sentigan_lm: *whole
  editor:
    # On little data the critic is too sure of itself, so it must be surer still. Edits cost more.
    settings: {filler_size: 128, dropout: 0.25, epochs: 14, margin: 2, edit_cost: 4}
  rnnlm:
    settings: {hidden_size: 192, dropout: 0.2, learning_rate: 0.005}
  sentigan:
    settings: {rollouts: 4, discriminator_filters: 64}

tables:
  own/verdict:
    title: Was the data enough?
    kind: verdict
    tasks: [transfer, generation]
    systems: [real, "*"]
  own/reading:
    title: How the file was read
    kind: reading
    tasks: [generation]
    systems: ["*"]
  own/scores:
    title: Held-out scores, beside real text
    caption: >-
      joint, polarity, grammar and similarity are pretrained judges' mean scores, for English: read
      them beside the row real. accuracy is by a classifier of your reviews, which bad text can fool.
      A rewriter's bleu says how much of a sentence it keeps. Lower perplexity is more fluent.
      copies is the share of raw samples that repeat a training sentence; senti generate withholds
      those.
    tasks: [transfer, generation]
    systems: [real, "*"]
    metrics: [joint, polarity, grammar, similarity, accuracy, bleu, perplexity, novelty, relative_diversity, copies]
  own/rewrites:
    title: Rewrites of held-out sentences
    kind: examples
    tasks: [transfer]
    systems: ["*"]
  own/samples:
    title: Generated texts
    kind: examples
    tasks: [generation]
    systems: ["*"]
