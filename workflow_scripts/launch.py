"""Run a script without what costs a short job a third of its time.

That is collecting garbage again and again while torch is imported, and taking torch apart at exit.
"""

import gc
import os
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    gc.set_threshold(100_000)
    del sys.argv[0]
    runpy.run_path(str(Path(__file__).with_name(sys.argv[0])), run_name="__main__")
    os._exit(0)  # outputs are closed by now, and logs are flushed line by line
