"""Usage: python -m benchmarks.page TABLE.md...

Puts each table into docs/performance.md, between the two comments that bear its name.
"""

import sys
from pathlib import Path

from senti.files import write

PAGE = Path(__file__).parents[1] / "docs/performance.md"


def main(*tables: str) -> None:
    text = PAGE.read_text("utf-8")
    for table in map(Path, tables):
        mark = f"<!-- {table.name} -->"
        if text.count(mark) != 2:
            sys.exit(f"{PAGE} has no place for {table.name}")
        before, _, after = text.split(mark)
        text = mark.join([before, f"\n\n{table.read_text('utf-8')}\n", after])
    write(PAGE, text)


if __name__ == "__main__":
    main(*sys.argv[1:])
