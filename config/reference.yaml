# What `make reference` builds: the default build, with fewer seeds of the slowest systems.
systems:
  reviser_unwritten: {most_seeds: 1}
  prompted_lm: {most_seeds: 1}
tables:
  validation:  # without the pretrained systems, for which it would take longer than the test set
    systems: [real, cae, mae, smae, smae_no_memory, smae_label, editor,
              rnnlm, seqgan, vae, sentigan_k1, cgan, svae, sentigan, rankgan]
