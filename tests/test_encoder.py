"""The judges' own forward pass, against transformers'."""

import pytest
import torch
import transformers
from safetensors.torch import load_file

from senti.judges import encoder, panel
from senti.judges.training import RANK
from senti.pretrained.adapters import adapted, pretrained
from senti.training import devices

TEXTS = ["The soup was cold.", "Très bon, 5/5 😀", "", "The soup was hot.", "The soup was cold."]
FAR = ("1, 2! " * 40, "Nobody came.")  # its ends are so far apart that distances share rows


@pytest.fixture(autouse=True)
def exact(models, monkeypatch):
    monkeypatch.setattr(devices, "cpu_has_bfloat16", lambda: False)
    monkeypatch.setattr(encoder, "BATCH_TOKENS", 16)
    with torch.no_grad():
        yield


def outputs(model, base, inputs):
    tokeniser = pretrained(transformers.AutoTokenizer, base)
    return [model.eval()(**tokeniser([one], return_tensors="pt")) for one in inputs]


def means(model, base):
    return torch.cat([one.last_hidden_state.mean(1) for one in outputs(model, base, TEXTS)])


def test_the_embedder():
    model = pretrained(transformers.AutoModel, panel.EMBEDDER)
    assert panel.embed(TEXTS) == pytest.approx(means(model, panel.EMBEDDER), abs=1e-4)


def test_the_reader_with_its_adapter():
    weights = load_file(panel.SHIPPED / panel.READER_FILE)
    model = adapted(pretrained(transformers.AutoModel, panel.ROBERTA), RANK, weights)
    logits = means(model, panel.ROBERTA) @ weights["weight"].T + weights["bias"]
    assert panel.read(TEXTS, panel.SHIPPED) == pytest.approx(logits, abs=1e-3)


def test_inference():
    model = pretrained(transformers.AutoModelForSequenceClassification, panel.INFERENCE)
    pairs = [*zip(TEXTS, TEXTS[1:] + TEXTS[:1], strict=True), FAR]
    logits = torch.cat([one.logits for one in outputs(model, panel.INFERENCE, pairs)])
    assert panel.infer(pairs) == pytest.approx(logits, abs=1e-4)
