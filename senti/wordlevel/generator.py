"""What word-level generators share: sampling, an LSTM for each label, and the sentence VAE."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self, cast

import numpy as np
import torch
import torch.nn.functional as F
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn

from senti.generating import Generator, Wish
from senti.settings import GeneratorSettings, Share
from senti.training.devices import own_random_numbers
from senti.training.model_file import Header, Tensors
from senti.training.trainer import Batches, Trainer, fit
from senti.wordlevel.classifier import Convolutions
from senti.wordlevel.decoder import Decoder, State, chosen, shifted
from senti.wordlevel.decoding import decode
from senti.wordlevel.language import END, Language
from senti.wordlevel.model import Examples, WordModel

CLOSING_MARKS = tuple(".,;:!?)")


class DecoderSettings(GeneratorSettings):
    """Of every generator that starts from random weights."""

    min_count: PositiveInt = 2
    hidden_size: PositiveInt = 300  # and the size of the embeddings
    head_size: int = Field(320, ge=3)
    dropout: Share = 0.3
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 4e-3


class WordGenerator(Generator, WordModel):
    def saved(self) -> tuple[Header, Tensors]:
        header, tensors = super().saved()
        return header, tensors | {"seen": np.array(sorted(self.seen), np.int64)}

    @classmethod
    def rebuild(cls, header: Header, tensors: Tensors, device: str) -> Self:
        seen = frozenset(tensors.pop("seen").tolist())
        model = super().rebuild(header, tensors, device)
        model.seen = seen
        return model

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        """The decoder for `label`, and `count` starting states drawn from noise."""
        raise NotImplementedError

    @torch.no_grad()
    def sample(self, label: int, count: int, temperature: float = 1.0) -> Tensor:
        """Tokens (count, max_tokens)."""
        return decode(*self.start(label, count), temperature)

    def held_out_terms(self, tokens: Tensor, label: int, temperature: float) -> dict[str, Tensor]:
        """Values to average over held-out sentences: here, the NLL of each token."""
        decoder, state = self.start(label, len(tokens))
        hidden, mask = decoder.read(decoder.embedding(shifted(tokens)), state)[0], chosen(tokens)
        logits = decoder.output(hidden[mask]) / temperature
        return {"held_out_nll": F.cross_entropy(logits, tokens[mask], reduction="none")}

    def keep_samples(self, kept: dict[str, Tensor], count: int) -> None:
        """Add a point to the learning curve, without disturbing the random numbers of training."""
        if count:
            with own_random_numbers(self.device):
                kept[f"{len(kept):05}"] = self.sample(0, count).int().cpu()

    def draw(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        seeds = torch.Generator().manual_seed(seed)
        for size in sizes:
            with own_random_numbers(self.device):
                torch.manual_seed(int(torch.randint(2**62, (), generator=seeds)))
                tokens = self.sample(wish.label, size, wish.temperature)
            yield list(map(self.language.decode, tokens.tolist()))

    def checked(self, wish: Wish, seed: int, sizes: Iterable[int]) -> Iterator[list[str]]:
        for batch in self.draw(wish, seed, sizes):
            begun = (text for text in batch if not text.startswith(CLOSING_MARKS))
            yield [text for text in begun if not self.language.has_stray_clitic(text)]


class PerLabelSettings(DecoderSettings):
    shared_epochs: NonNegativeInt = 8  # on all labels, before each gets its own copy
    epochs: PositiveInt = 9


class LstmSettings(PerLabelSettings):
    tied: bool = True
    curve_samples: NonNegativeInt = 0  # kept after each epoch, for a learning curve


class LabelLstms(WordGenerator):
    """One LSTM for each label, whose first cell is noise."""

    settings: LstmSettings

    def __init__(self, language: Language, settings: LstmSettings) -> None:
        super().__init__(language, settings)
        sizes = settings.hidden_size, settings.hidden_size, settings.head_size
        self.decoders = nn.ModuleList(
            Decoder(language, *sizes, dropout=settings.dropout, tied=settings.tied)
            for _ in language.labels
        )

    def start(self, label: int, count: int) -> tuple[Decoder, State]:
        z = torch.randn(count, self.settings.hidden_size, device=self.device)
        return cast(Decoder, self.decoders[label]), State.of(torch.zeros_like(z), z)


def fit_per_label(
    parts: nn.ModuleList,
    loss: Callable[[int, Tensor], Tensor],
    examples: Examples,
    settings: PerLabelSettings,
    trainer: Trainer,
    after_epoch: Callable[[], None] | None = None,
) -> None:
    """`loss(label, tokens)` is that of `parts[label]` on a batch."""

    def fit_one(phase: str, label: int, tokens: Tensor, epochs: int, cooldown: float) -> None:
        # Lengths are mixed: batches of one length would leave the last one's mark on the samples.
        batches = Batches(torch.zeros(len(tokens)), settings.batch_size)
        part, rate = parts[label], settings.learning_rate

        def own_loss(rows: Tensor) -> Tensor:
            return loss(label, tokens[rows])

        fit(trainer, phase, part, own_loss, batches, epochs, rate, cooldown, after_epoch)

    fit_one("all labels", 0, examples.tokens, settings.shared_epochs, cooldown=0)
    for part in parts[1:]:
        part.load_state_dict(parts[0].state_dict())
    for label in range(len(parts)):
        own = examples.tokens[examples.labels == label]
        fit_one(f"label {label}", label, own, settings.epochs, cooldown=0.5)


class VariationalSettings(DecoderSettings):
    measures = ("held_out",)  # for the KL term

    encoder_size: PositiveInt = 64
    latent_size: PositiveInt = 16
    free_nats: NonNegativeFloat = 0.25  # the KL term that each latent dimension gets for nothing


def gaussian_kl(mean: Tensor, log_variance: Tensor) -> Tensor:
    """KL(N(mean, variance) ‖ N(0, 1)) of each dimension."""
    return (mean**2 + log_variance.exp() - 1 - log_variance) / 2


class SentenceVAE(nn.Module):
    """q(z | x, y) and p(x | y, z). The condition y (batch, condition_size) may have no columns."""

    def __init__(
        self, language: Language, settings: VariationalSettings, condition_size: int = 0
    ) -> None:
        super().__init__()
        self.settings = settings
        hidden, context = settings.hidden_size, settings.latent_size + condition_size
        self.embedding = nn.Embedding(len(language.words), settings.encoder_size, padding_idx=END)
        self.encoder = Convolutions(settings.encoder_size, settings.encoder_size)
        self.posterior = nn.Linear(self.encoder.size + condition_size, 2 * settings.latent_size)
        self.to_cell = nn.Linear(context, hidden)
        self.decoder = Decoder(
            language,
            hidden,
            hidden,
            settings.head_size,
            context_size=context,
            dropout=settings.dropout,
            tied=True,
        )

    def state(self, z: Tensor, condition: Tensor) -> State:
        context = torch.cat([z, condition], 1)
        cell = self.to_cell(context).float()
        return State(torch.zeros_like(cell), cell, context)

    def prior_state(self, condition: Tensor) -> State:
        z = torch.randn(len(condition), self.settings.latent_size, device=condition.device)
        return self.state(z, condition)

    def forward(self, tokens: Tensor, condition: Tensor) -> tuple[Tensor, Tensor]:
        """The negative bound to minimise, and the true KL term, both (batch,)."""
        features = torch.cat([self.encoder(self.embedding(tokens)), condition], 1)
        mean, log_variance = self.posterior(features).float().chunk(2, 1)
        z = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        kl = gaussian_kl(mean, log_variance)
        # Free bits: a dimension pays only while its mean is over the allowance, so z stays in use.
        charged = kl.where(kl.mean(0) > self.settings.free_nats, 0).sum(1)
        nll = self.decoder.sentence_nll(tokens, self.state(z, condition))
        return nll + charged, kl.sum(1).detach()
