"""Fast decoding: a base with its adapter folded in, as an 8-bit CTranslate2 model in a cache."""

import hashlib
import logging
import math
import os
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ctranslate2
import numpy as np
from platformdirs import user_cache_path
from tokenizers import Tokenizer

from senti.errors import SentiError
from senti.pretrained.bases import Base
from senti.training.model_file import Tensors

log = logging.getLogger(__name__)
KEPT_SECONDS = 30 * 24 * 3600  # for which an unused model stays in the cache
MOST_WORKERS = 8
BATCH_TOKENS = 1024  # at most, since small batches stay in the processor's cache
READ_AT_ONCE = 512  # texts, each of which comes back with a logit for every subword
LONGEST_GROWTH = 20  # subwords that an output may have beyond its input's


class Subwords:
    def __init__(self, folder: Path) -> None:
        self.tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokeniser.encode_special_tokens = True  # a user's "</s>" is text

    def numbers(self, text: str) -> list[int]:
        """With the marks of start and end. A space in front spells the first word like others."""
        return self.tokeniser.encode(f" {text}").ids

    def pieces(self, text: str, marks: bool = True) -> list[str]:
        return self.tokeniser.encode(f" {text}", add_special_tokens=marks).tokens

    def text(self, pieces: list[str]) -> str:
        return self.tokeniser.decoder.decode(pieces).strip()

    def word_starts(self) -> list[str]:
        """The subwords that follow a space. The longer ones are mostly whole words."""
        spelt = (self.tokeniser.decode([n]) for n in range(self.tokeniser.get_vocab_size()))
        return [text[1:] for text in spelt if text.startswith(" ")]


def convert(base: Base, rank: int, weights: Tensors, folder: Path) -> None:
    from transformers import AutoModelForSeq2SeqLM

    from senti.pretrained.adapters import merged, pretrained

    class Merging(ctranslate2.converters.TransformersConverter):
        def load_model(self, *_: Any, **__: Any) -> Any:
            model = pretrained(AutoModelForSeq2SeqLM, base)
            model.config.normalize_before = False  # as in every BART, but only old files say so
            return merged(model, rank, weights)

    converter = Merging(str(base.folder()), copy_files=["tokenizer.json"])
    converter.convert(str(folder), quantization="int8")


def write_shortlist(folder: Path, shortlist: Sequence[int]) -> None:
    """Decoding chooses among these subwords and its input's own, and so takes 40% less time."""
    tokeniser = Subwords(folder).tokeniser
    always = " ".join(str(tokeniser.id_to_token(number)) for number in shortlist)
    copies = (f"{piece}\t{piece}\n" for piece in sorted(tokeniser.get_vocab()))
    (folder / "vmap.txt").write_text("".join([f"\t{always}\n", *copies]), "utf-8")


def compiled(base: Base, rank: int, weights: Tensors, shortlist: Sequence[int]) -> Path:
    """The cache's folder for this model, which is made on first use."""
    digest = hashlib.sha256(f"{base} {ctranslate2.__version__} {shortlist}".encode())
    for name in sorted(weights):
        digest.update(weights[name].tobytes())
    cache = user_cache_path("senti") / "models"
    folder = cache / digest.hexdigest()[:16]
    if not folder.is_dir():
        log.warning("Preparing the model for fast decoding, which is needed only once")
        try:
            cache.mkdir(parents=True, exist_ok=True)
            for old in cache.iterdir():
                if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                    shutil.rmtree(old, ignore_errors=True)
            with TemporaryDirectory(dir=cache) as scratch:
                convert(base, rank, weights, Path(scratch, "model"))
                write_shortlist(Path(scratch, "model"), shortlist)
                Path(scratch, "model").rename(folder)
        except OSError as error:
            if not folder.is_dir():  # else another process was quicker
                raise SentiError(f"cannot write to {cache}: {error.strerror}") from error
    with suppress(OSError):  # a cache may be read-only
        folder.touch()
    return folder


def translator(folder: Path, device: str) -> ctranslate2.Translator:
    """One worker of one thread for each core does more than one worker on all of them."""
    if device != "cpu" and (device != "auto" or ctranslate2.get_cuda_device_count()):
        try:
            on_gpu = ctranslate2.Translator(str(folder), "cuda", compute_type="auto")
            on_gpu.translate_batch([["<s>"]], max_decoding_length=1)  # loads CUDA's libraries
            return on_gpu
        except (RuntimeError, ValueError) as error:
            if device != "auto":
                raise SentiError(f"CTranslate2 cannot use the GPU: {error}") from error
            log.warning("Decoding on the CPU, as CTranslate2 cannot use the GPU: %s", error)
    threads = os.environ.get("OMP_NUM_THREADS", "")
    workers = int(threads) if threads.isdigit() else min(os.cpu_count() or 1, MOST_WORKERS)
    options = {"inter_threads": max(workers, 1), "intra_threads": 1}
    with ThreadPoolExecutor(1) as pool:  # it limits its maker's OpenMP threads, and so torch's
        return pool.submit(ctranslate2.Translator, str(folder), **options).result()


class Engine:
    """An encoder-decoder that takes and gives text."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.subwords, self.translator = Subwords(folder), translator(folder, device)

    def batching(self, sources: Sequence[list[str]]) -> dict[str, Any]:
        """CTranslate2 sorts by length, and gives each worker its own batches: as many to each."""
        workers = self.translator.num_translators
        share = max(sum(map(len, sources)) / workers, 1)
        size = math.ceil(share / math.ceil(share / BATCH_TOKENS))
        return {"max_batch_size": size + max(map(len, sources), default=0), "batch_type": "tokens"}

    def first_words(self, texts: Sequence[str], words: Sequence[str]) -> np.ndarray:
        """The probability (texts, words) that the decoder starts with each of `words`."""
        columns = [self.subwords.numbers(word)[1] for word in words]
        sources = [self.subwords.pieces(text) for text in texts]
        order = sorted(range(len(texts)), key=lambda row: len(sources[row]))
        logits = np.empty((len(texts), len(words)))
        for first in range(0, len(order), READ_AT_ONCE):
            rows = order[first : first + READ_AT_ONCE]
            part = [sources[row] for row in rows]
            results = self.translator.translate_batch(
                part,
                beam_size=1,
                max_decoding_length=1,
                return_logits_vocab=True,
                **self.batching(part),
            )
            for row, result in zip(rows, results, strict=True):
                on_cpu = result.logits[0][0].to_device(ctranslate2.Device.cpu)
                logits[row] = np.asarray(on_cpu.to(ctranslate2.DataType.float32))[columns]
        chances = np.exp(logits - logits.max(1, keepdims=True))
        return chances / chances.sum(1, keepdims=True)

    def continuations(
        self, texts: Sequence[str], prefix: str, beams: int
    ) -> list[dict[str, float]]:
        """The likeliest ways to go on after `prefix`, each with its log-probability."""
        sources = [self.subwords.pieces(text) for text in texts]
        start = self.subwords.pieces(prefix, marks=False)
        results = self.translator.translate_batch(
            sources,
            [start] * len(sources),
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            use_vmap=True,
            return_scores=True,
            max_decoding_length=max(map(len, sources), default=0) + LONGEST_GROWTH,
            **self.batching(sources),
        )
        return [
            {
                self.subwords.text(pieces[len(start) :]): score
                for pieces, score in zip(result.hypotheses, result.scores, strict=True)
            }
            for result in results
        ]

    def likelihoods(self, texts: Sequence[str], prefix: str, outputs: Sequence[str]) -> list[float]:
        """About the log-probability that `continuations` would give each of `outputs`."""
        start = self.subwords.pieces(prefix, marks=False)
        sources = [self.subwords.pieces(text) for text in texts]
        targets = [start + self.subwords.pieces(output, marks=False) for output in outputs]
        results = self.translator.score_batch(sources, targets, **self.batching(sources))
        return [sum(result.log_probs[len(start) :]) for result in results]
