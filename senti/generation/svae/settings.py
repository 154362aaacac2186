from pydantic import Field, PositiveFloat, PositiveInt

from senti.generation.variational_settings import VariationalSettings


class Settings(VariationalSettings):
    label_size: PositiveInt = 32
    labelled_share: float = Field(1.0, gt=0, le=1)  # the other sentences' labels are hidden
    classifier_weight: PositiveFloat = 10.0
    epochs: PositiveInt = 16
