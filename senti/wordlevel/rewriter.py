"""What word-level rewriters share: reading typed text, decoding, and choosing a checkpoint."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import regex
import torch
from torch import Tensor

from senti.data.text import split_sentences
from senti.rewriting import Revision, Rewriter
from senti.training.devices import own_random_numbers
from senti.training.trainer import Data, Trainer
from senti.wordlevel.classifier import Classifier
from senti.wordlevel.decoder import Decoder, State
from senti.wordlevel.decoding import decode
from senti.wordlevel.language import Language
from senti.wordlevel.model import WordModel
from senti.wordlevel.tokeniser import CLITIC, normalise, spans

Span = tuple[int, int]
BATCH = 2048  # sentences that are written together
MAX_SENTENCES = 2000  # that a checkpoint is judged on
CHUNKS = regex.compile(r"\S+")
MARKS = regex.compile(r"\p{Punctuation}+")
SET_APART = regex.compile(rf"\w (?:[.,!?]+|{CLITIC.pattern})(?!\S)")


def is_tokenised(text: str) -> bool:
    return SET_APART.search(text) is not None


def typed_spans(text: str, language: Language) -> list[Span]:
    """A model of a tokenised corpus reads both `was n't good .` and `wasn't good.`"""
    if not (language.pretokenised and is_tokenised(text)):
        return spans(text)
    found = []
    for chunk in CHUNKS.finditer(text):
        if normalise(chunk[0]) in language.index:
            found.append(chunk.span())
        else:
            offset = chunk.start()
            found += [(offset + start, offset + stop) for start, stop in spans(chunk[0])]
    return found


def typed_tokens(text: str, language: Language) -> list[str]:
    return [normalise(text[start:stop]) for start, stop in typed_spans(text, language)]


def sentence_slices(tokens: Sequence[str], limit: int) -> Iterator[slice]:
    """Each sentence, in even parts if it has more than `limit` tokens."""
    # With its tokens set apart, "fine.But" is two sentences, and the word "a.m." ends none.
    outline = " ".join(token if MARKS.fullmatch(token) else "w" for token in tokens)
    start = 0
    for sentence in split_sentences(outline):
        length = len(sentence.split())
        parts = math.ceil(length / limit)
        for part in range(parts):
            yield slice(start + length * part // parts, start + length * (part + 1) // parts)
        start += length


def regenerated(source: str, text: str) -> Revision:
    """A decoder cannot tell whether a text had an opinion, or whether it has turned it."""
    if not source.strip():
        return Revision(source, source, "neutral")
    return Revision(source, text, "unsure" if text == source else "rewritten")


class EncoderDecoder(Rewriter, WordModel):
    """Writes each sentence anew, greedily, from a state that depends on it and on the label."""

    decoder: Decoder

    def start(self, tokens: Tensor, label: int) -> State:
        """The decoder's first state for sentences of one length (batch, length), unpadded."""
        raise NotImplementedError

    def decoder_for(self, label: int) -> Decoder:
        return self.decoder

    def pieces(self, text: str) -> list[list[int]]:
        """A text that is longer than any it learned from is rewritten sentence by sentence."""
        words, limit = typed_tokens(text, self.language), self.language.max_tokens
        parts = [slice(None)] if 0 < len(words) <= limit else sentence_slices(words, limit)
        return [self.language.numbers(words[part]) for part in parts]

    @torch.no_grad()
    def revise_chunk(self, texts: Sequence[str], label: int) -> list[Revision]:
        parts = [(row, piece) for row, text in enumerate(texts) for piece in self.pieces(text)]
        rewrites: list[list[int]] = [[] for _ in texts]
        for first in range(0, len(parts), BATCH):
            rows, sentences = zip(*parts[first : first + BATCH], strict=True)
            for row, written in zip(rows, self.regenerate(sentences, label), strict=True):
                rewrites[row] += written
        return list(map(regenerated, texts, map(self.language.decode, rewrites)))

    def regenerate(self, sentences: Sequence[list[int]], label: int) -> list[list[int]]:
        by_length = defaultdict(list)
        for row, sentence in enumerate(sentences):
            by_length[len(sentence)].append(row)
        states = [
            self.start(torch.tensor([sentences[row] for row in rows], device=self.device), label)
            for rows in by_length.values()
        ]
        given_order = torch.tensor([row for rows in by_length.values() for row in rows]).argsort()
        with own_random_numbers(self.device):
            written = decode(self.decoder_for(label), State.join(states), temperature=0)
        return written[given_order].tolist()


def merit(accuracy: float, bleu: float) -> float:
    """Their geometric mean, in which accuracy counts twice: or else a near copy would win."""
    return (accuracy**2 * bleu) ** (1 / 3)


def validation_score(model: Rewriter, data: Data, trainer: Trainer) -> Callable[[], float]:
    """What every rewriter's checkpoint is chosen by, with the filter classifier as the judge."""
    from sacrebleu import BLEU  # here, so that rewriting starts without it

    classifier = Classifier.load(data.files["classifier"], trainer.device)
    sentences = data.valid[:: math.ceil(len(data.valid) / MAX_SENTENCES)]
    bleu = BLEU(lowercase=True, force=True, references=[[s.text for s in sentences]])

    def score() -> float:
        rewrites = model.flip(sentences)
        accuracy = 100 * float(classifier.judge(rewrites).agrees.float().mean())
        content = bleu.corpus_score([rewrite.text for rewrite in rewrites], None).score
        trainer.record(valid_accuracy=accuracy, valid_bleu=content)
        return merit(accuracy, content)

    return score
