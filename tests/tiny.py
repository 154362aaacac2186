"""Settings at which every method trains in about a second."""

from senti import methods
from senti.training.job import Data, train_method
from senti.wordlevel.language import RESERVED, Language

PRETRAINED = {"reviser", "prompted_lm", "sentigan_lm"}
GAME = dict(
    batch_size=16, generator_batch=16, rollouts=2, rounds=5, discriminator_size=8,
    discriminator_filters=4, discriminator_pretraining=4, curve_samples=4,
)  # fmt: skip
WORDS = dict(min_count=1, head_size=40)
REWRITER = dict(WORDS, embedding_size=8, epochs=2)
TINY = {
    "smae": dict(REWRITER, hidden_size=72, memory_size=4, detector_size=4),
    "cae": dict(REWRITER, label_size=4, content_size=8, filters=4, adversarial_steps=6, checks=2),
    "mae": dict(REWRITER, hidden_size=12, code_size=4),
    "editor": dict(embedding_size=8, filler_size=8, critic_size=8, epochs=2),
    "rnnlm": dict(WORDS, hidden_size=16, shared_epochs=2, epochs=2, learning_rate=0.02),
    "vae": dict(WORDS, hidden_size=8, encoder_size=4, latent_size=2, shared_epochs=1, epochs=2),
    "svae": dict(WORDS, hidden_size=8, encoder_size=4, latent_size=2, epochs=2, labelled_share=0.7),
    "cgan": dict(GAME, **WORDS, hidden_size=8, label_size=2, epochs=1),
    "seqgan": GAME,
    "rankgan": GAME,
    "sentigan": GAME,
}


def language(words=6, min_tokens=1, max_tokens=4, labels=("negative", "positive")):
    return Language(
        words=[*RESERVED, *(f"w{number}" for number in range(2, words))],
        labels=list(labels),
        pretokenised=True,
        min_tokens=min_tokens,
        max_tokens=max_tokens,
    )


def train_tiny(method, files, output, changes=None, **options):
    """As the workflow's job does it. `changes` are settings, and `options` the job's."""
    starts = methods.settings_class(method).starts_from
    data = Data({name: path for name, path in files.items() if name != "start" or starts}, True)
    options = dict(seed=0, code="", device="cpu") | options
    train_method(method, TINY[method] | (changes or {}), data, output, **options)
    return output
