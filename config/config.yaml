# The default build. A file given with --configfile is merged over this one: mappings key by key,
# lists as a whole. docs/configuration.md explains every key.
results: results
seeds: [0, 1, 2]
device: auto

build:
  corpora: [yelp, mr, br, cr]

sampling:
  samples: 5000
  temperature: 1.0

systems:
  smae:
    method: smae
  rnnlm:
    method: rnnlm
  sentigan:
    method: sentigan
    start_from: rnnlm
