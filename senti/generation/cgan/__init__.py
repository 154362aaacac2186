"""C-GAN: one generator and one discriminator, both told the label (Mirza and Osindero 2014)."""
