"""The generators are RNNLM's, trained further."""

from senti.generation.rnnlm.model import Model

__all__ = ["Model"]
