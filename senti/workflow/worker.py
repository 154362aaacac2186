"""A second process. Unlike multiprocessing's, it neither imports nor outlives its caller."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock

from senti.errors import SentiError

Show = Callable[[str], None]


def listen(messages: IO[bytes], show: Show) -> None:
    """The worker sends lines to show, and at last its fault or None."""
    try:
        while isinstance(message := pickle.load(messages), str):
            show(message)
    except EOFError:
        message = SentiError("the second process died; the same command goes on from here")
    if message:
        raise message


@contextmanager
def beside(task: Callable[[Show], None], show: Show, lock: Path) -> Iterator[None]:
    """Run `task` during the block, and wait for it. If the block fails, the task is stopped."""
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OMP_NUM_THREADS": "1"}
    worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env)
    assert worker.stdin and worker.stdout
    with worker, ThreadPoolExecutor(1) as pool, worker.stdin:
        ending = pool.submit(listen, worker.stdout, show)
        pickle.dump((task, lock), worker.stdin)
        worker.stdin.flush()
        yield
        ending.result()


def stop_with_caller() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns once the pipe is closed, however the caller ended
    os.kill(os.getpid(), signal.SIGTERM)


def serve() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the caller's to act on
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    caller = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that no library prints into the pipe

    def send(message: object) -> None:
        with suppress(BrokenPipeError):
            os.write(caller, pickle.dumps(message))

    task, lock = pickle.load(sys.stdin.buffer)
    threading.Thread(target=stop_with_caller, daemon=True).start()
    try:
        with FileLock(lock):  # a killed caller's worker may still be saving its checkpoint
            task(send)
        send(None)
    except (SentiError, OSError) as error:
        send(error)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


if __name__ == "__main__":
    serve()
