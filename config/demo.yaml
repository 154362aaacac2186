# Every table on the built-in corpus, in minutes. The figures say nothing about the papers.
title: A demo on a built-in corpus, which says nothing about the papers
results: results/demo
ratings: ratings/demo
seeds: [0]
device: cpu
judges: false  # they would be downloaded

build:
  corpora: [demo, demo_oracle]

sampling:
  samples: 500

systems:
  cae:
    settings:
      {embedding_size: 32, label_size: 16, content_size: 48, filters: 8, dropout: 0.1,
       learning_rate: 0.01, epochs: 6, adversarial_steps: 60, checks: 2}
  mae:
    settings: {embedding_size: 32, hidden_size: 64, code_size: 16, learning_rate: 0.01, epochs: 6}
  smae:
    settings:
      {embedding_size: 32, hidden_size: 64, memory_size: 16, detector_size: 16, detector_epochs: 2,
       detector_sparsity: 0.3, learning_rate: 0.01, epochs: 10}
  editor:
    settings: {embedding_size: 32, filler_size: 48, critic_size: 24, learning_rate: 0.01, batch_size: 64, epochs: 4}
  rnnlm:
    settings: &likelihood {hidden_size: 32, dropout: 0.1, learning_rate: 0.02, shared_epochs: 2, epochs: 3}
    per_corpus:
      demo_oracle: {min_count: 1, tied: false, shared_epochs: 5, epochs: 1, curve_samples: 100}
  seqgan: &game
    settings:
      {batch_size: 32, generator_batch: 32, rollouts: 4, rounds: 10, discriminator_size: 16, discriminator_filters: 16,
       discriminator_rate: 0.005, discriminator_pretraining: 60}
    per_corpus:
      demo_oracle: {curve_samples: 100}
  sentigan: *game
  rankgan: *game
  vae:
    settings: {<<: *likelihood, encoder_size: 16, latent_size: 8}
  svae:
    settings:
      {hidden_size: 32, encoder_size: 16, latent_size: 8, label_size: 8, dropout: 0.1,
       learning_rate: 0.02, epochs: 5}
  cgan:
    settings:
      {hidden_size: 32, label_size: 8, dropout: 0.1, learning_rate: 0.02, epochs: 4, batch_size: 32,
       generator_batch: 32, rollouts: 4, rounds: 10, discriminator_size: 16, discriminator_filters: 16,
       discriminator_rate: 0.005, discriminator_pretraining: 60}
