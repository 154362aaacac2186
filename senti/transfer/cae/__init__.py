"""CAE: Shen et al. 2017, Style Transfer from Non-Parallel Text by Cross-Alignment."""
