import os
from functools import cache
from pathlib import Path

import pytest
import torch
from hypothesis import settings

from senti.data.demo import demo_sentences
from senti.data.sentences import write_sentences
from senti.errors import SentiError
from senti.settings import ClassifierSettings
from senti.training.job import Data
from senti.training.model_file import save_model
from senti.training.trainer import Trainer
from senti.wordlevel.classifier import train
from tests.tiny import train_tiny

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")
torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture(scope="session")
def mirror():
    if not os.environ.get("SENTI_MIRROR"):
        pytest.skip("SENTI_MIRROR names no folder of the real corpora")
    return Path(os.environ["SENTI_MIRROR"]).resolve()


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """What a method trains from: a small demo corpus, its classifier, and an RNNLM."""
    folder, sentences = tmp_path_factory.mktemp("corpus"), list(demo_sentences(440))
    found = {name: folder / f"{name}.jsonl" for name in ("train", "valid")}
    write_sentences(found["train"], sentences[:400])
    write_sentences(found["valid"], sentences[400:])
    small = ClassifierSettings(embedding_size=16, filters=8, epochs=8, learning_rate=0.02)
    save_model(folder / "classifier", train(small, Data(found, True), Trainer()))
    found["classifier"] = folder / "classifier"
    return found | {"start": train_tiny("rnnlm", found, folder / "start")}


@pytest.fixture(scope="session")
def model_file(files, tmp_path_factory):
    """The file of a tiny model of any method, trained once."""
    return cache(
        lambda method: train_tiny(method, files, tmp_path_factory.mktemp(method) / "model")
    )


@pytest.fixture(scope="session")
def models():
    """The judges' base models."""
    from senti.judges import panel

    try:
        for base in (panel.ROBERTA, panel.EMBEDDER, panel.INFERENCE):
            base.folder()
    except SentiError as error:
        pytest.skip(str(error))
