# The papers' own sizes, for GPUs: snakemake --profile slurm --configfile config/paper.yaml
# Where a paper gives no figure, the default stands. docs/configuration.md shows how to add the
# full BeerAdvocate dump.
results: results/paper
ratings: ratings/paper

corpora:
  yelp:
    max_tokens: 20
    note: These add Shen's training split. The paper used another cut of Yelp, with 510K sentences.
    more_parts:
      - {source: yelp-shen/sentiment.train.0, format: lines, label: negative, split: train}
      - {source: yelp-shen/sentiment.train.1, format: lines, label: positive, split: train}

systems:
  cae:
    settings:
      embedding_size: 100
      label_size: 200
      content_size: 500
      head_size: &whole_vocabulary 1000000
      filters: 128
      learning_rate: 0.0005
      adversarial_rate: 0.0005
      adversarial_steps: 100000
      checks: 50
  mae:
    settings: {head_size: *whole_vocabulary, epochs: 10}
  smae:
    settings: {head_size: *whole_vocabulary, detector_size: 300, detector_sparsity: 0,
               learning_rate: 0.001, epochs: 10}
  rnnlm:
    settings: &full {head_size: *whole_vocabulary}
    per_corpus:
      br: &wide {hidden_size: 300}
      oracle: {head_size: *whole_vocabulary, shared_epochs: 119}
  vae: {settings: *full, per_corpus: {br: *wide}}
  svae: {settings: *full, per_corpus: {br: *wide}}
  sentigan: &game
    settings: &steps {optimiser: rmsprop, generator_steps: 5, discriminator_steps: 1, generator_rate: 0.0001}
    per_corpus:
      br: &br_game {rollouts: 15, discriminator_filters: 100, discriminator_steps: 1, generator_rate: 0.0002}
      oracle: {rounds: 200, generator_rate: 0.001}
  seqgan: *game
  rankgan: *game
  cgan:
    settings: {<<: [*full, *steps]}
    per_corpus:
      br: {<<: [*wide, *br_game]}
