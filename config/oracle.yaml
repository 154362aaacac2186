# The oracle's claims at the papers' training lengths, for CPUs: snakemake --configfile config/oracle.yaml
# config/paper.yaml adds the full softmax, which is for GPUs.
results: results/oracle
judges: false

build:
  corpora: [oracle]
  tables: [verdicts, sentigan/table5, sentigan/objectives, validation]

systems:
  rnnlm:
    per_corpus:
      oracle: {shared_epochs: 119, epochs: 1}
  sentigan: &game
    per_corpus:
      oracle:
        rounds: 100  # the paper gives no count
        generator_steps: 5
        optimiser: rmsprop
        generator_rate: 0.001
        # The paper gives the discriminator 50 steps, then 1 a round. Like the generator's 120, they
        # are read here as passes over the 10,000 sequences, of 157 batches each.
        discriminator_pretraining: 7850
        discriminator_steps: 157
  seqgan: *game
  rankgan: *game
