"""Settings for a process that is senti's own: the command, or a job. A caller's is left alone."""

import atexit
import gc


def collect_seldom() -> None:
    gc.set_threshold(100_000)  # else collecting takes a third of the time of importing torch
    atexit.register(gc.freeze)  # likewise at exit
