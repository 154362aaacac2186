"""Stopping, resuming and keeping, for every method."""

import errno
import os

import pytest
import torch

import senti
from senti import methods
from senti.errors import SentiError
from senti.training.devices import choose_device
from senti.training.model_file import read_model_file
from senti.training.trainer import Trainer
from tests.tiny import TINY, train_tiny


def stop_after(updates):
    def watch(trainer):
        descend, left = trainer.descend, iter(range(updates))

        def counted(*arguments, **options):
            descend(*arguments, **options)
            trainer.stop_requested = next(left, None) is None

        trainer.descend = counted

    return watch


def interrupt(method, files, output, **changes):
    with pytest.raises(SystemExit):
        train_tiny(method, files, output, watch=stop_after(3), **changes)


def test_every_method_is_tested():
    assert set(TINY) == set(methods.tasks())


@pytest.mark.parametrize("method", TINY)
def test_a_job_stopped_again_and_again_gives_the_same_bytes(method, files, model_file, tmp_path):
    stops = 0
    while not (tmp_path / "model").exists():
        try:
            train_tiny(method, files, tmp_path / "model", watch=stop_after(2 + 2 * stops))
        except SystemExit:
            stops += 1
    assert stops >= 2
    assert (tmp_path / "model").read_bytes() == model_file(method).read_bytes()
    assert not (tmp_path / "model.checkpoint").exists()


def test_a_checkpoint_from_other_settings_is_not_resumed(files, model_file, tmp_path, caplog):
    interrupt("rnnlm", files, tmp_path / "model", learning_rate=0.5)
    assert (
        train_tiny("rnnlm", files, tmp_path / "model").read_bytes()
        == model_file("rnnlm").read_bytes()
    )
    assert "other code, settings or data" in caplog.text


def test_a_damaged_checkpoint_is_reported_and_not_resumed(files, model_file, tmp_path, caplog):
    interrupt("rnnlm", files, tmp_path / "model")
    content = bytearray((tmp_path / "model.checkpoint").read_bytes())
    content[len(content) // 2] ^= 1
    (tmp_path / "model.checkpoint").write_bytes(content)
    assert (
        train_tiny("rnnlm", files, tmp_path / "model").read_bytes()
        == model_file("rnnlm").read_bytes()
    )
    assert "is damaged" in caplog.text


def test_a_full_disk_is_one_error_and_loses_no_finished_model(files, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    first = train_tiny("rnnlm", files, tmp_path / "model").read_bytes()
    (tmp_path / "model").unlink()  # as Snakemake does before a job
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SentiError, match="No space left"):
        train_tiny("rnnlm", files, tmp_path / "model", epochs=1)
    assert [path.name for path in tmp_path.iterdir()] == [".model.kept"]
    assert train_tiny("rnnlm", files, tmp_path / "model", watch=pytest.fail).read_bytes() == first


def test_a_loss_that_is_not_finite_stops_before_the_update():
    weight = torch.ones(1, requires_grad=True)
    with pytest.raises(SentiError, match="not finite"):
        Trainer().descend(torch.optim.SGD([weight], 1), weight.sum() * torch.nan)
    assert weight.item() == 1


def test_a_job_that_was_given_a_gpu_never_falls_back(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert choose_device("auto").type == "cpu"
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    with pytest.raises(SentiError, match="was given a GPU"):
        choose_device("auto")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
@pytest.mark.parametrize("method", TINY)
def test_on_cuda(method, files, tmp_path):
    with pytest.raises(SystemExit):
        train_tiny(method, files, tmp_path / "model", "cuda", stop_after(3))
    path = train_tiny(method, files, tmp_path / "model", "cuda")
    assert read_model_file(path)[0]["device"] == "cuda"
    for model in (senti.load(path), senti.load(path, "cuda")):
        rewrites = methods.tasks()[method] == "transfer"
        texts = (
            model.rewrite(["the soup was bland ."], "positive")
            if rewrites
            else model.generate("positive", 1)
        )
        assert texts[0]
