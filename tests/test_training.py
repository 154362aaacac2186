"""Stopping, resuming and keeping, for every method."""

import errno
import os
import queue
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

import senti
from senti import methods
from senti.errors import SentiError, Stopped
from senti.files import write
from senti.training.devices import choose_device, own_gpu
from senti.training.model_file import read_model_file
from senti.training.trainer import Batches, Trainer, fit
from senti.wordlevel.rewriter import merit
from tests.tiny import PRETRAINED, TINY, train_tiny


def stop_after(steps):
    """The options of a job that is asked to stop after that many steps."""
    stop, left = threading.Event(), iter(range(steps - 1))
    return dict(stop=stop, progress=lambda _: next(left, None) is None and stop.set())


def interrupt(method, files, output, changes=None, **options):
    with pytest.raises(Stopped):
        train_tiny(method, files, output, changes, **stop_after(4), **options)


def test_every_method_is_tested():
    assert {*TINY, *PRETRAINED} == set(methods.names())  # which have files of tests to themselves


@pytest.mark.parametrize("method", TINY)
def test_a_job_stopped_again_and_again_gives_the_same_bytes(method, files, model_file, tmp_path):
    stops = 0
    while not (tmp_path / "model").exists():
        try:
            train_tiny(method, files, tmp_path / "model", **stop_after(3 + 2 * stops))
        except Stopped:
            stops += 1
    assert stops >= 2
    assert (tmp_path / "model").read_bytes() == model_file(method).read_bytes()
    assert not (tmp_path / "model.checkpoint").exists()


def test_a_checkpoint_from_other_settings_is_not_resumed(files, model_file, tmp_path, caplog):
    interrupt("rnnlm", files, tmp_path / "model", dict(learning_rate=0.5))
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
        train_tiny("rnnlm", files, tmp_path / "model", dict(epochs=1))
    assert [path.name for path in tmp_path.iterdir()] == [".model.kept"]
    assert (
        train_tiny("rnnlm", files, tmp_path / "model", progress=pytest.fail).read_bytes() == first
    )


def test_a_path_that_cannot_be_written_is_one_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SentiError, match="cannot write"):
        write(tmp_path / "file/model", b"")


def test_a_job_on_another_thread_gives_the_same_bytes(files, model_file, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        paths = list(pool.map(lambda name: train_tiny("rnnlm", files, tmp_path / name), "ab"))
    assert {path.read_bytes() for path in paths} == {model_file("rnnlm").read_bytes()}


def test_a_job_leaves_its_callers_process_as_it_was(files, tmp_path):
    def state():
        handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        return handlers, torch.get_num_threads(), torch.get_rng_state().tolist()

    before = state()
    with torch.no_grad():
        train_tiny("rnnlm", files, tmp_path / "model", threads=2)
    assert state() == before


def test_ctrl_c_saves_a_checkpoint_and_then_reaches_the_caller(files, tmp_path):
    def press(progress):
        if progress.step == 3:
            signal.raise_signal(signal.SIGINT)

    before, told = signal.signal(signal.SIGINT, signal.default_int_handler), []
    with pytest.raises(KeyboardInterrupt):
        train_tiny("rnnlm", files, tmp_path / "model", progress=press)
    signal.signal(signal.SIGINT, before)
    train_tiny("rnnlm", files, tmp_path / "model", progress=told.append)
    assert told[0][:3] == ("all labels", 4, 14)  # two passes over 400 sentences, 64 at a time
    assert told[0].seconds_left > told[-1].seconds_left == 0


def test_the_checkpoint_of_most_merit_is_kept():
    """The most accurate one keeps little, and the last nearly copies."""
    scores, model, weights = iter([(92, 26.8), (84.95, 35), (45, 70)]), torch.nn.Linear(1, 1), []

    def validate():
        weights.append(model.weight.item())
        return merit(*next(scores))

    batches = Batches(torch.zeros(1), 1)
    fit(Trainer(), "", model, lambda _: model.weight.sum(), batches, 3, 0.1, after_epoch=validate)
    assert weights[0] > model.weight.item() == weights[1] > weights[2]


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


@pytest.mark.parametrize(("visible", "cards"), [("", ["0", "1"]), ("5,3", ["5", "3"])])
def test_jobs_take_a_gpu_each_and_one_too_many_waits(visible, cards, monkeypatch, tmp_path):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    taken, end = queue.Queue(), threading.Semaphore(0)

    def train():
        with own_gpu(tmp_path):
            taken.put(os.environ["CUDA_VISIBLE_DEVICES"])
            end.acquire(timeout=60)

    def start():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
        threading.Thread(target=train).start()

    for card in cards:
        start()
        assert taken.get(timeout=60) == card
    start()
    with pytest.raises(queue.Empty):
        taken.get(timeout=1.5)
    end.release()
    assert taken.get(timeout=60) in cards
    end.release(2)


def test_a_gpu_that_the_wheel_has_no_kernels_for_is_named(monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution\nMore lines")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    with pytest.raises(SentiError, match=r"execution\)\. .* CUDA 12\.6"):
        choose_device("auto")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
@pytest.mark.parametrize("method", TINY)
def test_on_cuda(method, files, tmp_path):
    interrupt(method, files, tmp_path / "model", device="cuda")
    path = train_tiny(method, files, tmp_path / "model", device="cuda")
    assert read_model_file(path)[0]["device"] == "cuda"
    for model in (senti.load(path), senti.load(path, "cuda")):
        rewrites = methods.settings_class(method).task == "transfer"
        texts = (
            model.rewrite(["the soup was bland ."], "positive")
            if rewrites
            else model.generate("positive", 1)
        )
        assert texts[0]
