"""Choosing a device, and the precision that is fastest on it."""

import os
from contextlib import AbstractContextManager

import torch

from senti.errors import SentiError

CPU = torch.device("cpu")
ROUND_ROWS = 32


def choose_device(wanted: str) -> torch.device:
    if wanted == "cpu":
        return CPU
    if torch.cuda.is_available():
        return torch.device("cuda")
    given = os.environ.get("CUDA_VISIBLE_DEVICES", "") not in ("", "-1", "NoDevFiles")
    if wanted == "auto" and not given:
        return CPU
    cause = "no driver or device answers" if torch.version.cuda else "torch was built without CUDA"
    raise SentiError(
        f"this job {'was given' if given else 'needs'} a GPU and cannot use one: {cause}. "
        "Mend that, or run with --config device=cpu"
    )


def own_random_numbers(device: torch.device) -> AbstractContextManager[None]:
    """Whatever is drawn or seeded inside leaves the caller's random numbers as they were."""
    return torch.random.fork_rng([device] if device.type == "cuda" else [])


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.autocast("cuda", torch.bfloat16, enabled=native)
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def working_dtype(device: torch.device) -> torch.dtype:
    """What matrix products are done in, here and now."""
    mixed = device.type in ("cpu", "cuda") and torch.is_autocast_enabled(device.type)
    return torch.get_autocast_dtype(device.type) if mixed else torch.float32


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
