# What the table `verdicts` tests: that `system` is better than each of `against`, by each of `metrics`.
# A claim is judged on every corpus where all its systems are built, unless `corpora` names fewer.
claims:
  smae_content:
    <<: &smae {heading: SMAE's paper, task: transfer, system: smae}
    text: SMAE keeps more content than CAE and MAE
    against: [cae, mae]
    metrics: [bleu]
  smae_accuracy:
    <<: *smae
    text: SMAE flips the sentiment more often than CAE and MAE
    against: [cae, mae]
    metrics: [accuracy]
  smae_memories:
    <<: *smae
    text: SMAE flips it more often than without memories, and so without any label
    against: [smae_no_memory]
    metrics: [accuracy]

  sentigan_mixture:
    <<: &sentigan {heading: SentiGAN's paper, task: generation, system: sentigan}
    text: SentiGAN is more accurate with k = 2 than with k = 1
    against: [sentigan_k1]
    metrics: [accuracy]
  sentigan_accuracy:
    <<: *sentigan
    text: SentiGAN is more accurate than every baseline
    against: &baselines [rnnlm, seqgan, vae, cgan, svae]
    metrics: [accuracy]
  sentigan_novelty:
    <<: *sentigan
    text: SentiGAN is more novel than every baseline
    against: *baselines
    metrics: [novelty]
  sentigan_diversity:
    <<: *sentigan
    text: SentiGAN is more varied than every baseline
    against: *baselines
    metrics: [diversity]
  sentigan_fluency_conditional:
    <<: *sentigan
    text: SentiGAN is more fluent than C-GAN and S-VAE
    against: [cgan, svae]
    metrics: [perplexity]
  sentigan_fluency:
    <<: *sentigan
    text: SentiGAN is more fluent than every baseline (the paper says so of CR)
    against: *baselines
    metrics: [perplexity]
  oracle_literal:
    <<: &oracle {heading: SentiGAN's paper, task: oracle, metrics: [oracle_nll]}
    text: The penalty, as printed, beats MLE, SeqGAN and RankGAN
    system: sentigan_k1_literal
    against: &oracle_baselines [rnnlm, seqgan, rankgan]
  oracle_log:
    <<: *oracle
    text: The penalty, in its log form, beats MLE, SeqGAN and RankGAN
    system: sentigan_k1
    against: *oracle_baselines

  memories_accuracy:
    <<: [&controls {heading: Against controls that the papers lack}, *smae]
    text: SMAE's memories flip the sentiment more often than a label vector
    against: [smae_label]
    metrics: [accuracy]
  memories_content:
    <<: [*controls, *smae]
    text: SMAE's memories keep more content than a label vector
    against: [smae_label]
    metrics: [bleu]
  sentigan_cooler:
    <<: [*controls, *sentigan]
    text: SentiGAN is more accurate than its RNNLM with a cooler sampler
    against: [rnnlm_t0.8]
    metrics: [accuracy]
  oracle_literal_controls:
    <<: &oracle_controls
      <<: [*controls, *oracle]
      against: [constant_reward, rnnlm_t0.9]
      metrics: [oracle_nll, held_out_nll]  # collapse improves the first and harms the second
    text: The penalty, as printed, beats a constant reward and a cooler sampler without collapse
    system: sentigan_k1_literal
  oracle_log_controls:
    <<: *oracle_controls
    text: The penalty, in its log form, beats a constant reward and a cooler sampler without collapse
    system: sentigan_k1
  lm_cooler:
    <<: &lm {<<: *controls, task: generation, system: sentigan_lm, metrics: [polarity]}
    text: On a pretrained model, the adversarial stage beats a cooler sampler
    against: [prompted_lm_cool]
  lm_filter:
    <<: *lm
    text: On a pretrained model, the adversarial stage beats a plain filter
    against: [prompted_lm_filtered]
