# The papers' own figures, by corpus, system and metric.
published:
  yelp:
    real: {accuracy: 94}
    cae: {accuracy: 71.96, bleu: 2.77, sentiment: 6.55, content: 4.46, fluency: 5.98}
    mae: {accuracy: 74.59, bleu: 5.45, sentiment: 6.64, content: 4.43, fluency: 5.36}
    smae: {accuracy: 76.64, bleu: 24.00, sentiment: 6.57, content: 5.98, fluency: 6.69}
    smae_no_memory: {accuracy: 14.08, bleu: 26.09}
  mr:
    real: {accuracy: 0.892, diversity: 0.753}
    rnnlm: {accuracy: 0.622, novelty: 0.267, diversity: 0.691}
    seqgan: {accuracy: 0.717, novelty: 0.298, diversity: 0.641}
    vae: {accuracy: 0.751, novelty: 0.287, diversity: 0.661}
    sentigan_k1: {accuracy: 0.803, novelty: 0.344, diversity: 0.711}
    cgan: {accuracy: 0.822, novelty: 0.368, diversity: 0.726}
    svae: {accuracy: 0.831, novelty: 0.328, diversity: 0.692}
    sentigan: {accuracy: 0.885, novelty: 0.395, diversity: 0.741}
  br:
    real: {accuracy: 0.874, diversity: 0.705}
    rnnlm: {accuracy: 0.595, novelty: 0.283, diversity: 0.677}
    seqgan: {accuracy: 0.684, novelty: 0.328, diversity: 0.636}
    vae: {accuracy: 0.721, novelty: 0.347, diversity: 0.658}
    sentigan_k1: {accuracy: 0.750, novelty: 0.409, diversity: 0.687}
    cgan: {accuracy: 0.773, novelty: 0.398, diversity: 0.688}
    svae: {accuracy: 0.793, novelty: 0.369, diversity: 0.687}
    sentigan: {accuracy: 0.841, novelty: 0.427, diversity: 0.713}
  cr:
    real: {accuracy: 0.846, diversity: 0.741}
    rnnlm: {accuracy: 0.552, novelty: 0.399, diversity: 0.663}
    seqgan: {accuracy: 0.632, novelty: 0.437, diversity: 0.619}
    vae: {accuracy: 0.643, novelty: 0.417, diversity: 0.620}
    sentigan_k1: {accuracy: 0.731, novelty: 0.479, diversity: 0.668}
    cgan: {accuracy: 0.762, novelty: 0.482, diversity: 0.680}
    svae: {accuracy: 0.727, novelty: 0.437, diversity: 0.649}
    sentigan: {accuracy: 0.803, novelty: 0.549, diversity: 0.708}
  oracle:
    rnnlm: {oracle_nll: 9.038}
    seqgan: {oracle_nll: 8.736}
    rankgan: {oracle_nll: 8.247}
    sentigan_k1: {oracle_nll: 6.924}

# Other people's rewrites of the Yelp test sentences, for the leaderboard.
released:
  released_cae:
    corpus: yelp
    files: {negative: yelp-released/cae.0, positive: yelp-released/cae.1}
  released_mae:
    corpus: yelp
    files: {negative: yelp-released/mae.0, positive: yelp-released/mae.1}
  delete_retrieve:
    corpus: yelp
    files: {negative: yelp-released/delete_retrieve.0, positive: yelp-released/delete_retrieve.1}
  unsupervised_mt:
    corpus: yelp
    files: {negative: yelp-released/unsupervised_mt.0, positive: yelp-released/unsupervised_mt.1}
  dualrl:
    corpus: yelp
    files: {negative: yelp-released/dualrl.0, positive: yelp-released/dualrl.1}
  style_transformer:
    corpus: yelp
    files: {negative: yelp-released/style_transformer.0, positive: yelp-released/style_transformer.1}
  nast:
    corpus: yelp
    files: {negative: yelp-released/nast.0, positive: yelp-released/nast.1}
  tsst:
    corpus: yelp
    files: {negative: yelp-released/tsst.0, positive: yelp-released/tsst.1}
  lewis:
    corpus: yelp
    files: {negative: yelp-released/lewis.0, positive: yelp-released/lewis.1}
    uses: [pretrained]
  chatgpt:  # its prompt holds a few pairs
    corpus: yelp
    files: {negative: yelp-released/chatgpt.0, positive: yelp-released/chatgpt.1}
    uses: [pretrained, parallel]
