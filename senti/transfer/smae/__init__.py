"""SMAE: Zhang et al. 2018, Learning Sentiment Memories for Sentiment Modification."""
