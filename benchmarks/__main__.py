"""Usage: python -m benchmarks CORPORA OUTPUT [CASE...]"""

import sys
from pathlib import Path

from benchmarks import cases, versus
from benchmarks.timing import Result, apart, keep

CASES = {case.__name__: case for case in (*versus.CASES, *cases.CASES)}
HEADER = [
    "Name",
    "Ours, s",
    "Baseline, s",
    "Ratio",
    "Quality (ours and theirs), or rate",
    "Peak, MB",
]


def row(name: str, result: Result) -> list[str]:
    metrics = [key.removeprefix("ours_") for key in result if key.startswith("ours_")]
    quality = (
        f"`{m}` {result[f'ours_{m}']:.1f} and {result[f'baseline_{m}']:.1f}" for m in metrics
    )
    times = f"{result['ours']:.2f}", f"{result['baseline']:.2f}", f"{result['ratio']:.1f}"
    rate = [f"{result['per_second']:,.0f} a second"] if "per_second" in result else []
    peak = f"{result['peak_mb']:,.0f}" if "peak_mb" in result else ""
    return [f"`{name}`", *times, "; ".join([*quality, *rate]), peak]


def main(corpora: str, output: str, *names: str) -> None:
    if unknown := set(names) - set(CASES):
        sys.exit(f"there is no case {min(unknown)}; the cases are {', '.join(CASES)}")
    results, rows = {}, []
    print(*HEADER, sep=" | ")
    for name in names or CASES:
        results[name] = apart(CASES[name], Path(corpora))
        rows.append(row(name, results[name]))
        print(*rows[-1], sep=" | ", flush=True)
        keep(Path(output), results, HEADER, rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
