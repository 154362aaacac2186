"""A causal language model with an adapter: how likely a text is after a prompt, and drawing one."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import torch
import torch.nn.functional as F
from tokenizers import Tokenizer
from torch import Tensor
from wordfreq import top_n_list

from senti.pretrained.bases import Base
from senti.pretrained.llama import Llama
from senti.pretrained.shapes import padded, round_up
from senti.training.devices import mixed_precision, working_dtype
from senti.training.model_file import Tensors

COMMON_WORDS, FUNCTION_WORDS = 10_000, 100  # the most frequent of English
CANDIDATES = 64  # subwords that a draw chooses among, at most
ROUND_ROWS, ROUND_LENGTH, ROUND_SUBWORDS = 16, 4, 64  # sizes are multiples of these


class Line(NamedTuple):
    prompt: list[int]
    text: list[int]  # with the mark of its end, if it has ended
    surprise: float = 0  # −log G of a text that was drawn

    @property
    def length(self) -> int:
        return round_up(len(self.prompt) + len(self.text) - 1, ROUND_LENGTH)


class Sampler(NamedTuple):
    longest: int  # subwords
    temperature: float
    least_share: float
    repeat_penalty: float
    random: torch.Generator

    def choice(self, logits: Tensor, repeats: Tensor) -> Tensor:
        """A column (rows, 1) with at least `least_share` of the likeliest's probability: min-p."""
        logits = logits.float().where(~repeats, logits.float() - self.repeat_penalty)
        chances = (logits / self.temperature).softmax(1)
        chances = chances.where(chances >= self.least_share * chances.amax(1, keepdim=True), 0)
        return torch.multinomial(chances, 1, generator=self.random)


class LanguageModel:
    def __init__(self, base: Base, rank: int, weights: Tensors, device: torch.device) -> None:
        """`weights` are an adapter and its shortlist, or nothing."""
        with mixed_precision(device):
            dtype = working_dtype(device)
        self.network, self.device = Llama(base.folder(), rank, dtype).to(device), device
        self.shortlist = torch.zeros(0, dtype=torch.long)
        if weights:
            adapter = {name: torch.tensor(array, device=device) for name, array in weights.items()}
            self.shortlist = adapter.pop("shortlist").long()
            self.network.load_state_dict(adapter)
        self.tokeniser = Tokenizer.from_file(str(base.folder() / "tokenizer.json"))
        self.tokeniser.encode_special_tokens = True  # a user's "<|endoftext|>" is text
        self.end: int = self.network.config["eos_token_id"]

    def weights(self) -> Tensors:
        adapter = {name: weight.half() for name, weight in self.network.state_dict().items()}
        kept = adapter | {"shortlist": self.shortlist.int()}
        return {name: tensor.cpu().numpy() for name, tensor in kept.items()}

    def allow(self, lines: Sequence[Line]) -> None:
        """Add the subwords of `lines` to the shortlist, which is all that it ever writes."""
        spelt = (self.numbers(f" {word}") for word in top_n_list("en", COMMON_WORDS))
        allowed = {numbers[0] for numbers in spelt if len(numbers) == 1}
        allowed.update(self.shortlist.tolist(), *(line.prompt + line.text for line in lines))
        self.shortlist = torch.tensor(sorted(allowed), device=self.device)

    def frozen(self) -> "LanguageModel":
        self.network.requires_grad_(False).fold()
        return self

    def numbers(self, text: str) -> list[int]:
        return self.tokeniser.encode(text, add_special_tokens=False).ids

    def line(self, prompt: str, text: str) -> Line:
        return Line(self.numbers(prompt), [*self.numbers(f" {text}"), self.end])

    def text(self, numbers: list[int]) -> str:
        return self.tokeniser.decode(numbers)

    def log_chances(self, lines: Sequence[Line]) -> Tensor:
        """log G (lines, length) of each subword of a text, and 0 for its prompt and padding."""
        width, device = max(line.length for line in lines), self.device
        inputs = padded([(p + text)[:-1] for p, text, _ in lines], width, self.end, device)
        targets = padded([[-1] * (len(p) - 1) + text for p, text, _ in lines], width, -1, device)
        wanted = (targets >= 0).flatten()
        count = round_up(int(wanted.sum()), ROUND_SUBWORDS)
        places = wanted.argsort(descending=True, stable=True)[:count]
        logits = self.network(inputs)[places] @ self.network.output[self.shortlist].T
        columns = torch.searchsorted(self.shortlist, targets.flatten()[places])
        errors = F.cross_entropy(logits.float(), columns, reduction="none").where(wanted[places], 0)
        return -errors.new_zeros(len(wanted)).index_put((places,), errors).view_as(targets)

    @cached_property
    def stems(self) -> Tensor:
        """A number (subwords,) that the forms of a word share; 0 for common words and pieces."""
        common, numbers = set(top_n_list("en", FUNCTION_WORDS)), {"": 0}
        stems = torch.zeros(len(self.network.output), dtype=torch.long)
        spelt = self.tokeniser.decode_batch([[number] for number in self.shortlist.tolist()])
        words = (t[1:].lower() if re.fullmatch(r" [a-zA-Z]{3,}", t) else "" for t in spelt)
        found = ("" if word in common else word.removesuffix("s") for word in words)
        kinds = [numbers.setdefault(stem, len(numbers)) for stem in found]
        stems[self.shortlist.cpu()] = torch.tensor(kinds)
        return stems.to(self.device)

    @torch.inference_mode()
    def draw(self, prompts: Sequence[list[int]], sampler: Sampler) -> list[Line]:
        """A text after each prompt, in the subwords of the shortlist and of the prompts.

        What the prompts share is read once, and the rest of each is fed in place of draws, so
        nothing is padded. Finished rows leave the batch.
        """
        columns = zip(*(prompt[:-1] for prompt in prompts), strict=False)
        shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
        tokens = padded(prompts, max(map(len, prompts)) + sampler.longest, -1, self.device)
        is_drawn, said = tokens < 0, torch.zeros_like(tokens)  # the stems of what was drawn
        allowed = torch.cat([self.shortlist, tokens[~is_drawn]]).unique()
        output, memory = self.network.output[allowed].T, self.network.new_memory()
        self.network(tokens[:1, :shared], memory)
        rows = torch.arange(len(prompts), device=self.device)  # those that are still in the batch
        memory.keep(torch.zeros_like(rows))
        going = torch.ones_like(rows, dtype=torch.bool)
        surprises = torch.zeros(len(prompts), device=self.device)
        for position in range(shared + 1, tokens.shape[1]):
            states = self.network(tokens[rows, position - 1 : position], memory)
            logits, best = (states @ output).topk(min(CANDIDATES, len(allowed)))
            stems = self.stems[allowed[best]]
            repeats = (stems > 0) & (stems[:, :, None] == said[rows, None, :position]).any(2)
            choice, free = sampler.choice(logits, repeats), is_drawn[rows, position]
            drawn = allowed[best.gather(1, choice)[:, 0]]
            log_g = logits.float().log_softmax(1).gather(1, choice)[:, 0]
            surprises[rows] -= log_g.where(free & going, 0)
            tokens[rows[free], position] = drawn[free]
            said[rows[free], position] = self.stems[drawn[free]]
            going &= ~(free & (drawn == self.end))
            if not going.any():
                break
            if (count := round_up(int(going.sum()), ROUND_ROWS)) < len(rows):
                staying = going.argsort(descending=True, stable=True)[:count]
                memory.keep(staying)
                rows, going = rows[staying], going[staying]
        texts = (row[len(p) :] for p, row in zip(prompts, tokens.tolist(), strict=True))
        return [
            Line(prompt, text[: text.index(self.end) + 1] if self.end in text else text, surprise)
            for prompt, text, surprise in zip(prompts, texts, surprises.tolist(), strict=True)
        ]
