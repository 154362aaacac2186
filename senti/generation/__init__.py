"""Methods that generate sentences of a label, one folder each, and what the GANs share."""
