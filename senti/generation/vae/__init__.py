"""VAE: a variational auto-encoder for each label (Kingma and Welling 2014)."""
