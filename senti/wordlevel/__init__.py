"""What the methods that learn from scratch share: words, LSTMs, CNNs and roll-outs."""
