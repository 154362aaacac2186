"""Measures of outputs. Each module that rules/metrics.smk names has `score(Scoring)`."""
