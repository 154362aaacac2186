"""RankGAN: Lin et al. 2017, Adversarial Ranking for Language Generation."""
