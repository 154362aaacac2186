"""Usage: python -m benchmarks CORPORA OUTPUT [CASE...]"""

import json
import sys
from pathlib import Path

from benchmarks.cases import CASES, apart
from senti.files import write


def main(corpora: str, output: str, *names: str) -> None:
    results = {}
    print(f"{'':16}{'ours, s':>10}{'baseline, s':>13}{'ratio':>8}{'peak, MB':>10}{'a second':>10}")
    for case in (case for case in CASES if case.__name__ in names or not names):
        results[case.__name__] = result = apart(case, Path(corpora))
        rate = f"{result['per_second']:10.0f}" if "per_second" in result else ""
        times = f"{result['ours']:10.2f}{result['baseline']:13.2f}{result['ratio']:8.1f}"
        print(f"{case.__name__:16}{times}{result['peak_mb']:10.0f}{rate}", flush=True)
    write(Path(output), json.dumps(results, indent=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
