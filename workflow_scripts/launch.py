"""Run a script, and add the processor time that it took to a file beside its log.

It also spares a short job a third of its time: collecting garbage again and again while torch is
imported, and taking torch apart at exit.
"""

import gc
import os
import runpy
import sys
import time
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    gc.set_threshold(100_000)
    del sys.argv[0]
    times = Path(sys.argv[sys.argv.index("--log") + 1]).with_suffix(".seconds")
    try:
        runpy.run_path(str(Path(__file__).with_name(sys.argv[0])), run_name="__main__")
    finally:
        with suppress(OSError), times.open("a") as file:  # the job itself reports a full disk
            print(f"{time.process_time():.1f}", file=file)
    os._exit(0)  # outputs are closed by now, and logs are flushed line by line
