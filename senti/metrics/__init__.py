"""Measures of outputs. A measure is a module with `score(Scoring)`, and gives some metrics."""
