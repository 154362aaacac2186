"""Pretrained judges of English text. docs/judges.md gives their method and limits."""
