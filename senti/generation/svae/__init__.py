"""S-VAE: the semi-supervised model M2 of Kingma et al. 2014."""
