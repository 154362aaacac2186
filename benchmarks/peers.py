"""What users would otherwise run: transformers, with sorted batches and bfloat16 if it is native.

`python -m benchmarks.peers ...` is the `senti` command with pipelines for judges.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.torch import load_file
from torch import Tensor

from senti import cli
from senti.judges import panel
from senti.pretrained.adapters import adapted, merged, pretrained
from senti.pretrained.bases import Base
from senti.pretrained.engine import LONGEST_GROWTH
from senti.pretrained.language_model import CANDIDATES, LanguageModel, Line, Sampler
from senti.pretrained.llama import PROJECTIONS
from senti.training.devices import CPU, cpu_has_bfloat16

DTYPE = torch.bfloat16 if cpu_has_bfloat16() else torch.float32
INSTRUCT = Base("HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951")
INSTRUCTION = "You reverse the sentiment of reviews, and change as few words as you can."
PAIR = "{} review: {}\n{} review:"
SHOTS = [
    {"negative": "The soup was cold and bland.", "positive": "The soup was hot and tasty."},
    {"negative": "I will never come back here.", "positive": "I will surely come back here."},
    {
        "negative": "Our waiter ignored us all night.",
        "positive": "Our waiter spoiled us all night.",
    },
    {
        "negative": "Rude staff, and the prices are high.",
        "positive": "Kind staff, and the prices are low.",
    },
]
BATCH = 64


def in_batches(work: Callable[[list[Any]], Any], rows: Sequence[Any], size: int) -> list[Any]:
    """`work`'s result for each row of subwords, from batches that are sorted by length."""
    order, found = sorted(range(len(rows)), key=lambda row: len(rows[row])), dict[int, Any]()
    for first in range(0, len(rows), size):
        batch = order[first : first + size]
        with torch.inference_mode():
            found.update(zip(batch, work([rows[row] for row in batch]), strict=True))
    return [found[row] for row in range(len(rows))]


class PlainEngine:
    """A reviser's weights through `generate`. In place of its engine, it runs the same search."""

    def __init__(self, reviser: Any) -> None:
        network = pretrained(transformers.AutoModelForSeq2SeqLM, reviser.base)
        self.network = merged(network, reviser.settings.rank, reviser.weights).to(DTYPE).eval()
        self.tokeniser = pretrained(transformers.AutoTokenizer, reviser.base)
        config = self.network.config
        self.start = config.decoder_start_token_id
        self.network.generation_config = transformers.GenerationConfig(  # BART's are for summaries
            decoder_start_token_id=self.start,
            eos_token_id=config.eos_token_id,
            pad_token_id=config.pad_token_id,
        )

    def numbers(self, texts: Sequence[str], marks: bool = True) -> list[list[int]]:
        return [self.tokeniser.encode(f" {text}", add_special_tokens=marks) for text in texts]

    def inputs(self, rows: list[list[int]], prefix: list[int]) -> dict[str, Tensor]:
        tokens = self.tokeniser.pad({"input_ids": rows}, return_tensors="pt")
        return {**tokens, "decoder_input_ids": torch.tensor([[self.start, *prefix]] * len(rows))}

    def first_words(self, texts: Sequence[str], words: Sequence[str]) -> np.ndarray:
        columns = [row[0] for row in self.numbers(words, marks=False)]

        def chances(rows: list[list[int]]) -> Any:
            logits = self.network(**self.inputs(rows, []), use_cache=False).logits[:, 0, columns]
            return logits.double().softmax(1).numpy()

        return np.array(in_batches(chances, self.numbers(texts), BATCH))

    def continuations(
        self, texts: Sequence[str], prefix: str, beams: int
    ) -> list[dict[str, float]]:
        [start] = self.numbers([prefix], marks=False)
        search = {"num_beams": beams, "length_penalty": 0.0, "early_stopping": True}

        def found(rows: list[list[int]]) -> list[dict[str, float]]:
            result = self.network.generate(
                **self.inputs(rows, start),
                **search if beams > 1 else {},
                num_return_sequences=beams,
                max_new_tokens=len(rows[-1]) + LONGEST_GROWTH,
                output_scores=True,
                return_dict_in_generate=True,
            )
            new = result.sequences[:, 1 + len(start) :]
            if beams > 1:
                scores = result.sequences_scores
            else:
                steps = torch.stack([step.log_softmax(1).amax(1) for step in result.scores], 1)
                scores = steps.where(new != self.tokeniser.pad_token_id, 0).sum(1)
            written = map(str.strip, self.tokeniser.batch_decode(new, skip_special_tokens=True))
            pairs = list(zip(written, scores.tolist(), strict=True))
            return [dict(pairs[first : first + beams]) for first in range(0, len(pairs), beams)]

        return in_batches(found, self.numbers(texts), BATCH if beams == 1 else BATCH // 4)


class Prompted:
    """An instruction-tuned model that goes on from four rewrites, greedily.

    With each example as a turn of a chat, it is slower and mostly copies its input.
    """

    def __init__(self) -> None:
        self.network = pretrained(transformers.AutoModelForCausalLM, INSTRUCT, dtype=DTYPE)
        self.tokeniser = pretrained(transformers.AutoTokenizer, INSTRUCT, padding_side="left")

    def rewrite(self, texts: Sequence[str], to: str) -> list[str]:
        [other] = SHOTS[0].keys() - {to}
        shown = [PAIR.format(other, shot[other], to) + f" {shot[to]}" for shot in SHOTS]
        chats = [
            [
                {"role": "system", "content": INSTRUCTION},
                {"role": "assistant", "content": "\n".join([*shown, PAIR.format(other, text, to)])},
            ]
            for text in texts
        ]
        prompts = self.tokeniser.apply_chat_template(chats, continue_final_message=True).input_ids
        ends = [self.tokeniser.eos_token_id, *self.tokeniser.encode("\n")]
        longest = max(len(self.tokeniser.encode(text)) for text in texts) + LONGEST_GROWTH

        def answers(rows: list[list[int]]) -> list[str]:
            tokens = self.tokeniser.pad({"input_ids": rows}, return_tensors="pt")
            drawn = self.network.generate(
                **tokens, do_sample=False, eos_token_id=ends, max_new_tokens=longest
            )
            return self.tokeniser.batch_decode(drawn[:, len(rows[-1]) :], skip_special_tokens=True)

        return [
            text.strip().partition("\n")[0] for text in in_batches(answers, prompts, BATCH // 2)
        ]


class PlainSampler(LanguageModel):
    """A generator's weights and its rules for a draw, through `generate`."""

    def __init__(self, generator: Any) -> None:
        super().__init__(generator.base, generator.writing.rank, generator.weights, CPU)
        self.plain = pretrained(transformers.AutoModelForCausalLM, generator.base, dtype=DTYPE)
        for own, theirs in zip(self.frozen().network.layers, self.plain.model.layers, strict=True):
            for name, parts in PROJECTIONS.items():
                weights = [theirs.get_parameter(f"{part}.weight") for part in parts]
                folded = own.get_buffer(f"{name}.weight").split(list(map(len, weights)))
                for weight, part in zip(weights, folded, strict=True):
                    weight.data = part

    def draw(self, prompts: Sequence[list[int]], sampler: Sampler) -> list[Line]:
        def lines(rows: list[list[int]]) -> list[Line]:
            width = len(rows[-1])
            tokens = torch.tensor([[self.end] * (width - len(row)) + row for row in rows])
            allowed = torch.cat([self.shortlist, tokens.flatten()]).unique()

            def candidates(so_far: Tensor, scores: Tensor) -> Tensor:
                logits, best = scores[:, allowed].topk(CANDIDATES)
                stems, said = self.stems[allowed[best]], self.stems[so_far[:, None, width:]]
                logits[(stems > 0) & (stems[:, :, None] == said).any(2)] -= sampler.repeat_penalty
                return scores.fill_(-torch.inf).scatter_(1, allowed[best], logits)

            drawn = self.plain.generate(
                tokens,
                attention_mask=tokens != self.end,
                logits_processor=[candidates],
                do_sample=True,
                top_k=0,
                temperature=sampler.temperature,
                min_p=sampler.least_share,
                max_new_tokens=sampler.longest,
                pad_token_id=self.end,
            )
            return list(map(Line, rows, drawn[:, width:].tolist()))

        torch.manual_seed(sampler.random.initial_seed())
        return in_batches(lines, prompts, BATCH)


def piped(task: Any, model: Any, base: Base, inputs: Sequence[Any], **options: Any) -> list[Any]:
    """A pipeline's output for each text or pair. Each distinct one is read once."""
    tokeniser = pretrained(transformers.AutoTokenizer, base)
    pipeline = transformers.pipeline(
        task, model.to(DTYPE).eval(), tokenizer=tokeniser, device="cpu"
    )
    distinct = list(dict.fromkeys(inputs))
    lengths = dict(zip(distinct, map(len, tokeniser(distinct).input_ids), strict=True))
    distinct.sort(key=lengths.__getitem__)
    given = [x if isinstance(x, str) else {"text": x[0], "text_pair": x[1]} for x in distinct]
    found = dict(zip(distinct, pipeline(given, batch_size=BATCH // 2, **options), strict=True))
    return [(found[one], lengths[one]) for one in inputs]


def mean_states(model: Any, base: Base, texts: Sequence[str]) -> Tensor:
    found = piped("feature-extraction", model, base, texts, return_tensors=True)
    return torch.stack([states[0, :length].float().mean(0) for states, length in found])


def embed(texts: Sequence[str]) -> Tensor:
    return mean_states(pretrained(transformers.AutoModel, panel.EMBEDDER), panel.EMBEDDER, texts)


def read(texts: Sequence[str], folder: Path) -> Tensor:
    weights = load_file(folder / panel.READER_FILE)
    rank = min(next(weight for name, weight in weights.items() if "lora" in name).shape)
    base = pretrained(transformers.AutoModel, panel.ROBERTA, add_pooling_layer=False)
    states = mean_states(adapted(base, rank, weights).merge_and_unload(), panel.ROBERTA, texts)
    return states @ weights["weight"].T + weights["bias"]


def infer(pairs: Sequence[tuple[str, str]]) -> Tensor:
    model = pretrained(transformers.AutoModelForSequenceClassification, panel.INFERENCE)
    options = {"top_k": None, "function_to_apply": "none"}
    found = piped("text-classification", model, panel.INFERENCE, pairs, **options)
    logits = [{one["label"]: one["score"] for one in classes} for classes, _ in found]
    return torch.tensor([[own[relation] for relation in panel.RELATIONS] for own in logits])


if __name__ == "__main__":
    panel.embed, panel.read, panel.infer = embed, read, infer
    cli.main()
