from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from senti.settings import RewriterSettings, Share


class Settings(RewriterSettings):
    min_count: PositiveInt = 2
    new_words: int = Field(1024, ge=3)  # edits write only this many of the most frequent words
    embedding_size: PositiveInt = 128
    filler_size: PositiveInt = 192
    critic_size: PositiveInt = 64
    dropout: Share = 0.1
    batch_size: PositiveInt = 128
    learning_rate: PositiveFloat = 4e-3
    epochs: PositiveInt = 8
    filler_sentences: PositiveInt = 480_000  # a large corpus stops after the epoch that reads these
    critic_sentences: PositiveInt = 300_000

    # The search. Weights and costs are in nats of the filler's log-probability.
    holes: int = Field(24, ge=4)  # of a sentence, that are filled
    proposals: PositiveInt = 32  # for a sentence, that the critic reads
    clause_weight: NonNegativeFloat = 4.0
    phrase_weight: NonNegativeFloat = 1.25  # of those that end in a word that leans the wrong way
    sentence_weight: NonNegativeFloat = 1.0
    words_weight: NonNegativeFloat = 0.9
    margin: NonNegativeFloat = 1.0  # the log-odds at which a judge starts to be content
    lean_weight: NonNegativeFloat = 1.5  # in choosing what to propose
    likeness_weight: NonNegativeFloat = 6.0
    edit_cost: NonNegativeFloat = 2.5
    removal_cost: NonNegativeFloat = 1.0  # for each word
    content_cost: NonNegativeFloat = 0.5  # for each nat that a removed neutral word carried
