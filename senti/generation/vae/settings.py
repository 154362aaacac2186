from pydantic import NonNegativeInt, PositiveInt

from senti.generation.variational_settings import VariationalSettings


class Settings(VariationalSettings):
    shared_epochs: NonNegativeInt = 8  # on all labels, before each gets its own copy
    epochs: PositiveInt = 9
