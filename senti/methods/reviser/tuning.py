"""Teaching an adapter on BART. The decoder names the text's opinion, is told a label, and rewrites.

    encoder:  <s> The soup was cold. </s>
    decoder:  negative [positive] The soup was hot. </s>

So one network is both the rewriter and its critic, and every pair teaches both.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM

from senti.methods.reviser.lessons import OPINIONS, Lesson
from senti.methods.reviser.settings import Settings
from senti.pretrained.adapters import adapted, adapter_weights, pretrained, tensors
from senti.pretrained.bases import Base
from senti.pretrained.engine import Subwords
from senti.pretrained.shapes import padded, round_up
from senti.training.devices import mixed_precision, working_dtype
from senti.training.trainer import Batches, Trainer, fit

OPINION_WEIGHT = 3  # in tokens of a rewrite
ROUND = 4  # sizes are multiples of this


def tune(
    base: Base,
    start: Mapping[str, np.ndarray],
    lessons: Sequence[Lesson],
    settings: Settings,
    learning_rate: float,
    trainer: Trainer,
    phase: str,
) -> dict[str, np.ndarray]:
    """The adapter after one pass over `lessons`, from the weights `start` if there are any."""
    with mixed_precision(trainer.device):
        dtype = working_dtype(trainer.device)
    # Dropout takes a third of a CPU's time, and an adapter this small does not need it.
    quiet = {"dropout": 0.0, "attention_dropout": 0.0, "activation_dropout": 0.0}
    network = pretrained(
        AutoModelForSeq2SeqLM, base, dtype=dtype, attn_implementation="eager", **quiet
    )
    model = adapted(network, settings.rank, tensors(start)).to(trainer.device)
    subwords, config = Subwords(base.folder()), network.config

    mark = {opinion: subwords.numbers(opinion)[1] for opinion in OPINIONS}
    sources = [subwords.numbers(lesson.text) for lesson in lessons]
    targets = [
        [mark[opinion], *([mark[to], *subwords.numbers(rewrite)[1:]] if to else [])]
        for _, opinion, to, rewrite in lessons
    ]
    # The softmax spans only the subwords in the lessons, a quarter of all.
    used = torch.tensor(sorted({n for row in (*sources, *targets) for n in row}))
    output = network.lm_head.weight[used].detach()
    place = torch.zeros(config.vocab_size, dtype=torch.long).index_put(
        (used,), torch.arange(len(used))
    )
    place = place.to(trainer.device)

    def tensor(rows: list[list[int]]) -> Tensor:
        longest = max(map(len, rows))
        width = round_up(longest, ROUND) if longest > 1 else 1
        return padded(rows, width, config.pad_token_id, trainer.device)

    def errors(memory: Tensor, mask: Tensor, rows: list[list[int]]) -> Tensor:
        """Of each subword (rows, length), given the encoder's `memory` (rows, length, size)."""
        target = tensor(rows)
        inputs = F.pad(target[:, :-1], (1, 0), value=config.decoder_start_token_id)
        hidden = network.get_decoder()(
            inputs, encoder_hidden_states=memory, encoder_attention_mask=mask, use_cache=False
        ).last_hidden_state
        each = F.cross_entropy(
            F.linear(hidden, output).flatten(0, 1), place[target].flatten(), reduction="none"
        )
        return each.view_as(target).masked_fill(target == config.pad_token_id, 0)

    def loss(batch: Tensor) -> Tensor:
        rows = sorted(batch.tolist(), key=lambda row: not lessons[row].to)
        source = tensor([sources[row] for row in rows])
        mask = source != config.pad_token_id
        memory = network.get_encoder()(source, mask).last_hidden_state
        # Rewrites come first. An opinion alone takes the decoder one step, in a pass of its own.
        rewrites = round_up(sum(bool(lessons[row].to) for row in rows), ROUND)
        total = torch.zeros((), device=trainer.device)
        for part in (slice(rewrites), slice(rewrites, None)):
            if rows[part]:
                each = errors(memory[part], mask[part], [targets[row] for row in rows[part]])
                opinion, rewrite = each[:, 0], each[:, 2:]  # the label between them is given
                total = total + OPINION_WEIGHT * opinion.sum() + rewrite.sum()
                trainer.record(opinion=opinion.detach().mean())
        return total / settings.batch_size

    # A batch has one shape but every kind of lesson, or each step would tilt the critic.
    lengths = torch.tensor(
        [
            [len(s), len(t) if len(t) > 1 else len(s) + 1]
            for s, t in zip(sources, targets, strict=True)
        ]
    )
    shapes = (lengths / ROUND).ceil().unique(dim=0, return_inverse=True)[1]
    batches = Batches(shapes, settings.batch_size)
    adapter = nn.ParameterList(p for p in model.parameters() if p.requires_grad)
    fit(trainer, phase, adapter, loss, batches, 1, learning_rate, cooldown=0.7)
    return {name: weight.numpy() for name, weight in adapter_weights(model).items()}
