from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from senti.settings import Share, Strict


class Settings(Strict):
    min_count: PositiveInt = 2
    new_words: int = Field(1024, ge=3)  # edits write only this many of the most frequent words
    embedding_size: PositiveInt = 128
    filler_size: PositiveInt = 192
    critic_size: PositiveInt = 64
    dropout: Share = 0.1
    batch_size: PositiveInt = 128
    learning_rate: PositiveFloat = 4e-3
    epochs: PositiveInt = 20
    filler_sentences: PositiveInt = 500_000  # a large corpus stops after the epoch that reads these
    critic_sentences: PositiveInt = 400_000

    # The search. Weights and costs are in nats of the filler's log-probability.
    beam: PositiveInt = 2  # versions of a sentence that are edited further
    holes: PositiveInt = 24  # of a version, that are filled
    proposals: PositiveInt = 32  # for a version, that the critic reads
    clause_weight: NonNegativeFloat = 3.0
    sentence_weight: NonNegativeFloat = 2.0
    words_weight: NonNegativeFloat = 0.0
    margin: NonNegativeFloat = 1.0  # the log-odds at which the critic starts to be content
    lean_weight: NonNegativeFloat = 1.0
    likeness_weight: NonNegativeFloat = 3.0
    edit_cost: NonNegativeFloat = 1.0
    removal_cost: NonNegativeFloat = 1.0  # for each word
    content_cost: NonNegativeFloat = 0.3  # for each nat that a removed neutral word carried
