"""RNNLM: an LSTM language model for each label, and the start of the GANs."""
