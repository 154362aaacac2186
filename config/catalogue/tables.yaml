# Each table becomes NAME.csv, NAME.md and NAME.tex, in this order on the report's page.
# Under `systems`, "*" is every system that is no control, and `real` is held-out text.
tables:
  verdicts:  # its systems are those of claims.yaml
    title: Verdicts on the claims
    kind: claims
    tasks: [transfer, generation, oracle]
  leaderboard:
    title: Leaderboard of rewriters
    caption: >-
      Each human row is one set of references, scored against the other sets only. copy is the input
      unchanged; shuffled, fixed, not_in_front, clause_before and clause_after cheat. Pairs that a
      system made for itself do not count as parallel text.
    kind: leaderboard
    tasks: [transfer]
    systems: ["*", released]
    against: [editor]
  table1:
    title: Table 1 of both papers
    caption: >-
      The row real gives the evaluator's accuracy on test sentences. Outside config/paper.yaml, CAE
      and the generators on br are narrower than in their papers, and all train for fewer steps.
      rnnlm_t0.8 is a control: the RNNLM, sampled at a temperature of 0.8.
    tasks: [transfer, generation]
    systems: [real, "*", rnnlm_t0.8]
  smae/table1:
    title: "SMAE, Table 1: accuracy and content"
    caption: success_bleu leaves out the rewrites that failed, as the paper's code does.
    tasks: [transfer]
    systems: [real, "*"]
  smae/differences:
    title: "SMAE: differences between rewriters"
    kind: differences
    tasks: [transfer]
    systems: ["*"]
  smae/table3:
    title: "SMAE, Table 3: examples"
    kind: examples
    tasks: [transfer]
    systems: [cae, mae, smae]
  smae/table4:
    title: "SMAE, Table 4: what the memories do"
    caption: smae_no_memory is told no label; smae_label has one learned vector for each memory.
    tasks: [transfer]
    systems: [smae, smae_no_memory, smae_label]
  smae/table5:
    title: "SMAE, Table 5: new words"
    kind: examples
    tasks: [transfer]
    systems: [smae]
  smae/errors:
    title: "SMAE: error analysis"
    kind: errors
    tasks: [transfer]
    systems: [smae]
  sentigan/table1:
    title: "SentiGAN, Table 1: accuracy"
    caption: >-
      Both SentiGANs use the log form of the penalty, which for k = 1 is SeqGAN with a baseline.
    tasks: [generation]
    systems: [real, "*", rnnlm_t0.8]
    metrics: [accuracy, polarity, grammar, perplexity, copies, kl]
  sentigan/table2:
    title: "SentiGAN, Table 2: novelty"
    caption: Nonsense is novel too, so read it beside perplexity and copies.
    tasks: [generation]
    systems: [real, "*"]
    metrics: [novelty, perplexity, copies]
  sentigan/table3:
    title: "SentiGAN, Table 3: diversity"
    caption: >-
      Diversity falls as samples are added, so compare rows by relative_diversity: the percentage of
      the training sentences' diversity at an equal count.
    tasks: [generation]
    systems: [real, "*"]
    metrics: [diversity, samples, relative_diversity, perplexity, copies]
  sentigan/table4:
    title: "SentiGAN, Table 4: examples"
    kind: examples
    tasks: [generation]
    corpora: [mr, demo]
    systems: [sentigan, cgan, sentigan_lm]
  sentigan/table5:
    title: "SentiGAN, Table 5: the oracle"
    caption: >-
      rnnlm is the paper's MLE row. Oracle NLL rewards collapse, so a gain counts only beside
      held-out NLL, distinct 4-grams and the two controls, rnnlm_t0.9 and constant_reward.
      sentigan_k1 uses the log form of the penalty, which is SeqGAN with a baseline.
    tasks: [oracle]
    systems: [real, "*", rnnlm_t0.9, constant_reward]
  sentigan/objectives:
    title: "SentiGAN: the log and the literal objective"
    caption: >-
      Each pair starts from the same RNNLM. Only the literal form tests the paper's claim about
      its objective.
    tasks: [generation, oracle]
    corpora: [mr, oracle, demo, demo_oracle]
    systems: [sentigan, sentigan_literal, sentigan_k1, sentigan_k1_literal]
  sentigan/temperature:
    title: "SentiGAN: adversarial training against a cooler sampler"
    caption: >-
      Every SentiGAN here uses the log form of the penalty. Diversity falls as samples are added,
      so the figure has only the systems with as many as the first.
    tasks: [generation]
    systems:
      [rnnlm, rnnlm_t0.9, rnnlm_t0.8, rnnlm_t1.1, seqgan, sentigan_k1, cgan, sentigan,
       prompted_lm, prompted_lm_cool, prompted_lm_filtered, sentigan_lm, sentigan_lm_warm]
    metrics: [accuracy, polarity, grammar, perplexity, relative_diversity, novelty, copies]
  sentigan/pretrained:
    title: "SentiGAN on a pretrained model"
    caption: >-
      The filtered rows are what senti generate gives, and all others are raw. prompted_lm_cool
      samples at a temperature of 0.8, and sentigan_lm_warm at 1.25. The pretrained generators have
      also learned from model-written reviews, and their critic from all of CR.
    tasks: [generation]
    corpora: [mr, cr, demo]
    systems:
      [real, sentigan, prompted_lm, prompted_lm_cool, prompted_lm_filtered,
       sentigan_lm, sentigan_lm_warm, sentigan_lm_filtered]
    metrics: [polarity, grammar, accuracy, novelty, relative_diversity, copies]
  validation:
    title: Validation scores
    caption: The table to tune by. The filter classifier judges here, never the evaluator.
    validation: true
    tasks: [transfer, generation, oracle]
    systems: [real, "*"]

figures:
  leaderboard: {kind: leaderboard, table: leaderboard}
  sentigan/figure2: {kind: perplexity, table: sentigan/table1}
  sentigan/figure4: {kind: learning_curves, table: sentigan/table5}
  sentigan/temperature: {kind: temperature, table: sentigan/temperature}
