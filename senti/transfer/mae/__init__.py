"""MAE: the multi-decoder model of Fu et al. 2017, Style Transfer in Text."""
