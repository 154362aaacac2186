"""The sentence auto-encoder that VAE and S-VAE share."""

import torch
from torch import Tensor, nn

from senti.generation.variational_settings import VariationalSettings
from senti.wordlevel.cnn import Convolutions
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.language import END, Language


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
        charged = (kl * (kl.mean(0) > self.settings.free_nats)).sum(1)
        nll = self.decoder.sentence_nll(tokens, self.state(z, condition))
        return nll + charged, kl.sum(1).detach()
