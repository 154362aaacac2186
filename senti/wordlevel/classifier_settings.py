from pydantic import PositiveFloat, PositiveInt

from senti.settings import Share, Strict


class ClassifierSettings(Strict):
    min_count: PositiveInt = 1
    max_tokens: PositiveInt = 64  # the rest of a longer sentence is not read
    embedding_size: PositiveInt = 128
    filters: PositiveInt = 100  # of each width
    dropout: Share = 0.5
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 1e-3
    epochs: PositiveInt = 6
