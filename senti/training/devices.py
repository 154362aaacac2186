"""Choosing a device, and the precision that is fastest on it."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache
from itertools import cycle
from pathlib import Path

import torch
from filelock import FileLock, Timeout

from senti.errors import SentiError

CPU = torch.device("cpu")
ON_CPU = "or set the device to cpu"
ROUND_ROWS = 32


def tried_gpu() -> torch.device:
    """torch calls a GPU available even where its wheel has no kernels for it."""
    try:
        torch.ones(1, device="cuda").add(1).item()
    except RuntimeError as error:
        cause = str(error).partition("\n")[0]
        advice = (
            "Cards such as the V100 and P100 need torch's wheel for CUDA 12.6 (cu126). Install it"
            if "no kernel image" in cause
            else "Mend that"
        )
        raise SentiError(f"torch cannot use the GPU ({cause}). {advice}, {ON_CPU}") from error
    return torch.device("cuda")


def choose_device(wanted: str) -> torch.device:
    if wanted == "cpu":
        return CPU
    if torch.cuda.is_available():
        return tried_gpu()
    given = os.environ.get("CUDA_VISIBLE_DEVICES", "") not in ("", "-1", "NoDevFiles")
    if wanted == "auto" and not given:
        return CPU
    cause = "no driver or device answers" if torch.version.cuda else "torch was built without CUDA"
    raise SentiError(
        f"this job {'was given' if given else 'needs'} a GPU and cannot use one: {cause}. "
        f"Mend that, {ON_CPU}"
    )


@contextmanager
def own_gpu(locks: Path) -> Iterator[None]:
    """Wait for a GPU that no other job holds, and hide the rest. CUDA must not have started."""
    count, visible = torch.cuda.device_count(), os.environ.get("CUDA_VISIBLE_DEVICES")
    cards = visible.split(",")[:count] if visible else list(map(str, range(count)))
    allocation = os.environ.get("SLURM_JOB_ID", "local")  # each may call its own card 0
    with ExitStack() as held:
        for card in cycle(cards):
            with suppress(Timeout):
                held.enter_context(FileLock(locks / f"{allocation}-{card}", timeout=0.5))
                os.environ["CUDA_VISIBLE_DEVICES"] = card
                break
        yield


def own_random_numbers(device: torch.device) -> AbstractContextManager[None]:
    """Whatever is drawn or seeded inside leaves the caller's random numbers as they were."""
    return torch.random.fork_rng([device] if device.type == "cuda" else [])


@cache
def cpu_has_bfloat16() -> bool:
    flags = Path("/proc/cpuinfo")
    return flags.exists() and "avx512_bf16" in flags.read_text()


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where a CPU has it; emulated, it is slower than float32.

    Never on a GPU, where autocast runs cuDNN's RNNs in float16, which would need a scaled loss.
    """
    return torch.autocast("cpu", torch.bfloat16, enabled=device == CPU and cpu_has_bfloat16())


def working_dtype(device: torch.device) -> torch.dtype:
    """What matrix products are done in, here and now."""
    mixed = device == CPU and torch.is_autocast_enabled("cpu")
    return torch.get_autocast_dtype("cpu") if mixed else torch.float32


def round_count(count: int, device: torch.device) -> int:
    """In bfloat16, a CPU compiles and keeps a kernel for each shape, so shapes should be few."""
    return count + -count % (4 if working_dtype(device) == torch.float32 else ROUND_ROWS)


def rounded(numbers: torch.Tensor) -> torch.Tensor:
    """`numbers` (rows,), with the last repeated up to a round number of rows."""
    missing = round_count(len(numbers), numbers.device) - len(numbers)
    return torch.cat([numbers, numbers[-1:].expand(missing)])


def rows_covering(wanted: torch.Tensor) -> torch.Tensor:
    """The rows where `wanted` (rows,) holds, then other rows up to a round number."""
    count = round_count(int(wanted.sum()), wanted.device)
    return wanted.argsort(descending=True, stable=True)[:count]
