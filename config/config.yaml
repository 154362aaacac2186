# The default build. A file given with --configfile is merged over this one: mappings key by key,
# lists as a whole. docs/configuration.md explains every key.
results: results
seeds: [0, 1, 2]
device: auto
checkpoint_seconds: 60

build:
  corpora: [yelp, mr, br, cr, oracle]

sampling:
  samples: 5000
  temperature: 1.0

systems:
  cae: {method: cae}
  mae: {method: mae}
  smae: {method: smae}
  smae_no_memory: {like: smae, settings: {sentiment: none}}
  smae_label: {like: smae, settings: {sentiment: label}}
  editor: {method: editor}
  reviser: {method: reviser, corpora: [yelp], uses: [pretrained, parallel]}
  reviser_unwritten:  # it never sees a model-written pair
    like: reviser
    settings:
      teach: true
      written_passes: 0
      films: &films [imdb-revised/orig_train.tsv, imdb-revised/new_train.tsv]
  english:  # as shipped. results/english.safetensors teaches it again from these sources
    like: reviser
    most_seeds: 1  # no seed changes it
    settings: {sentences: 0, films: *films, opinions: cr/custrev.all}

  rnnlm:
    method: rnnlm
    tasks: [generation, oracle]
    per_corpus:
      br: &br_per_label
        <<: &br_model {hidden_size: 192, learning_rate: 0.007, dropout: 0.05}
        shared_epochs: 2
        epochs: 9
      cr: &cr_per_label {epochs: 8, learning_rate: 0.005}
      oracle:
        min_count: 1
        hidden_size: 32
        head_size: 512
        tied: false
        dropout: 0
        learning_rate: 0.01
        shared_epochs: 20
        epochs: 1
        curve_samples: 500
  seqgan:
    method: seqgan
    start_from: rnnlm
    tasks: [generation, oracle]
    per_corpus: &games
      # BR's labels are those of whole reviews. Its weak signal needs many samples in each step.
      br: &br_game
        rounds: 32
        generator_batch: 256
        rollouts: 3
        generator_rate: 0.0015
        likelihood_weight: 0.01
        discriminator_filters: 50
        discriminator_rate: 0.002
        discriminator_pretraining: 500
        discriminator_steps: 3
      cr: &cr_game {rounds: 20}
      oracle: &oracle_game
        rollouts: 16
        rounds: 20
        generator_rate: 0.004
        likelihood_weight: 0
        discriminator_rate: 0.0005
        curve_samples: 500
  vae:
    method: vae
    per_corpus: {br: *br_per_label, cr: *cr_per_label}
  sentigan_k1:
    like: sentigan
    tasks: [generation, oracle]
    settings: {mixture: false}
  cgan:
    method: cgan
    per_corpus:
      br: {<<: [*br_model, *br_game], epochs: 10}
      cr: *cr_game
  svae:
    method: svae
    per_corpus:
      br: {<<: *br_model, epochs: 10}
  sentigan:
    method: sentigan
    start_from: rnnlm
    per_corpus: *games
  prompted_lm:
    method: prompted_lm
    corpora: &prose [mr, cr]  # br is lemmatised, which no pretrained model reads as English
    uses: [pretrained]
    sampling: {samples: 1000}
  sentigan_lm:
    method: sentigan_lm
    start_from: prompted_lm
    corpora: *prose
    uses: [pretrained]
    sampling: {samples: 1000}
  rankgan:
    method: rankgan
    start_from: rnnlm
    tasks: [oracle]
    per_corpus: {oracle: *oracle_game}

  # Controls stand only in the tables that name them.
  rnnlm_t0.8: {like: rnnlm, control: true, sampling: {temperature: 0.8}}
  rnnlm_t0.9: {like: rnnlm, control: true, sampling: {temperature: 0.9}}
  rnnlm_t1.1: {like: rnnlm, control: true, sampling: {temperature: 1.1}}
  prompted_lm_cool: {like: prompted_lm, control: true, sampling: {temperature: 0.8}}
  sentigan_lm_warm: {like: sentigan_lm, control: true, sampling: {temperature: 1.25}}
  prompted_lm_filtered: {like: prompted_lm, control: true, sampling: &fit {filtered: true, samples: 500}}
  sentigan_lm_filtered: {like: sentigan_lm, control: true, sampling: *fit}
  constant_reward: {like: seqgan, control: true, tasks: [oracle], settings: {constant_reward: true}}
  sentigan_literal: {like: sentigan, control: true, settings: {objective: literal}}
  sentigan_k1_literal: {like: sentigan_k1, control: true, tasks: [oracle], settings: {objective: literal}}
