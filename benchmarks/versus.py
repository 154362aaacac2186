"""The pretrained models against their peers, with the judges' view of each side's output."""

import json
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import senti
from benchmarks import peers
from benchmarks.cases import trained
from benchmarks.timing import Result, compare
from senti.data.sentences import OPPOSITE, SIDES, Sentence, read_sentences, write_sentences
from senti.judges.panel import judge
from senti.methods.reviser.surface import Surface

Side = Callable[[], Any]


def versus(ours: Side, peer: Side, quality: Callable[[Any], dict[str, float]]) -> Result:
    """Each side runs once. The `quality` of what it gave is measured afterwards."""
    given: dict[str, Any] = {}
    result = compare(lambda: given.update(ours=ours()), lambda: given.update(baseline=peer()), 1)
    del result["peak_mb"]  # both sides' models were loaded
    for side, output in given.items():
        result |= {f"{side}_{name}": value for name, value in quality(output).items()}
    return result


def judged(names: Sequence[str], outputs: Sequence[Sentence]) -> dict[str, float]:
    return judge(outputs)[list(names)].mean().to_dict()


def flipped(rewriter: Any, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Both sides read the sentences as people write them, without the corpus's tokenised form."""
    outputs = []
    for to in SIDES:
        sources = [Surface(one.text).plain for one in sentences if one.label == OPPOSITE[to]]
        rewrites = rewriter.rewrite(sources, to)
        outputs += [Sentence(text, to, old) for text, old in zip(rewrites, sources, strict=True)]
    return outputs


def revising(corpora: Path, english: Any, peer: Any) -> Result:
    sentences = random.Random(0).sample(read_sentences(corpora / "yelp/test.jsonl"), 400)
    for rewriter in (english, peer):  # so that no side is timed while it loads
        rewriter.rewrite(["The tea was bad."], "positive")
    ours, theirs = (partial(flipped, rewriter, sentences) for rewriter in (english, peer))
    return versus(ours, theirs, partial(judged, ["joint"]))


def revise_plain(corpora: Path) -> Result:
    english = senti.load("english")
    plain = copy(english)
    plain.engine = peers.PlainEngine(english)
    return revising(corpora, english, plain)


def revise_prompted(corpora: Path) -> Result:
    return revising(corpora, senti.load("english"), peers.Prompted())


def generate_plain(corpora: Path) -> Result:
    """Samples before the checks, from `prompted_lm` after 200 lessons on MR."""
    ours = trained("prompted_lm", read_sentences(corpora / "mr/train.jsonl"), lessons=200)
    plain = copy(ours)
    plain.language_model = peers.PlainSampler(ours)

    def samples(generator: Any, count: int = 256) -> list[Sentence]:
        texts = islice(generator.raw("positive", 0, 1.0, count), count)
        return [Sentence(text, "positive") for text in texts]

    for generator in (ours, plain):
        samples(generator, 1)
    quality = partial(judged, ["polarity", "grammar"])
    return versus(partial(samples, ours), partial(samples, plain), quality)


def score_plain(corpora: Path) -> Result:
    """Whole commands, start included, on the first human rewrite of each test sentence."""

    def joint(printed: bytes) -> dict[str, float]:
        return {"joint": json.loads(printed)["joint"]}

    with TemporaryDirectory() as folder:
        path, test = Path(folder, "rewrites.jsonl"), read_sentences(corpora / "yelp/test.jsonl")
        rewrites = (
            Sentence(s.references[0], OPPOSITE[s.label], s.text) for s in test if s.references
        )
        write_sentences(path, rewrites)
        judge(read_sentences(path)[:1])  # fetches the models

        def command(module: str) -> bytes:
            return subprocess.check_output([sys.executable, "-m", module, "score", path, "--json"])

        return versus(partial(command, "senti"), partial(command, "benchmarks.peers"), joint)


CASES = [revise_plain, revise_prompted, generate_plain, score_plain]
