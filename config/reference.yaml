# What `make reference` builds: the default build, with fewer seeds of the slowest systems.
systems:
  reviser_unwritten: {most_seeds: 1}
  prompted_lm: {most_seeds: 1}
