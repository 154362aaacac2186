# results/augmentation.csv. docs/augment.md explains it.
augmentation:
  draws: [0, 1, 2, 3, 4]
  rows: [sentigan, prompted_lm, sentigan_lm, smae, editor, english, augment, augment_unweighted, more_real, human]
  caption: >-
    eda swaps, deletes and repeats words, and has no synonyms. prompted_lm is the generator of
    augment, and sentigan_lm continues it, so both saw three fifths of a draw. The critic of english
    learned from all of CR, its test sentences included, so on CR the rows english, prompted_lm,
    sentigan_lm and augment are flattered. more_real is as many real rows as augment can add, and
    human is people's revisions of the draw. The uneven test weighs the labels as the draw does.
  settings:
    mr: {title: "Few labels, MR", corpus: mr, sizes: &few {negative: 100, positive: 100}}
    cr: {title: "Few labels, CR", corpus: cr, sizes: *few}
    yelp: {title: "Few labels, Yelp", corpus: yelp, sizes: *few}
    imbalance: {title: "Imbalance, Yelp", corpus: yelp, sizes: {negative: 50, positive: 500}}
    robustness:
      title: Robustness, IMDb
      metric: accuracy
      sizes: *few
      revised:  # english has read the training split's revisions, so the draws are from dev
        train: imdb-revised/orig_dev.tsv
        revisions: imdb-revised/new_dev.tsv
        test: imdb-revised/orig_test.tsv
        revised_test: imdb-revised/new_test.tsv
  methods:  # sized for a few hundred rows
    rnnlm: {min_count: 1, hidden_size: 64, shared_epochs: 8, epochs: 6, batch_size: 32, learning_rate: 0.01}
    sentigan:
      {rounds: 5, rollouts: 2, batch_size: 32, generator_batch: 32, discriminator_size: 32,
       discriminator_filters: 16, discriminator_pretraining: 40}
    sentigan_lm: {rounds: 2, samples: 96, real: 60}
    smae:
      {min_count: 1, embedding_size: 48, hidden_size: 96, memory_size: 16, detector_size: 32,
       detector_epochs: 4, batch_size: 32, learning_rate: 0.01, epochs: 12}
    editor:
      {embedding_size: 48, filler_size: 64, critic_size: 32, dropout: 0.25, epochs: 8, margin: 2,
       edit_cost: 4, holes: 8, proposals: 12}
