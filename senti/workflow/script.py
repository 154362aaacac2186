"""Running a function as a job: its parameters become options, and its faults one clear line."""

import argparse
import inspect
import logging
import sys
from collections.abc import Callable
from typing import get_origin

from pydantic import validate_call

from senti.errors import SentiError


def run(main: Callable[..., None]) -> None:
    """A parameter that is a list takes many values, and one that is a dict takes NAME=VALUE."""
    parameters = inspect.signature(main).parameters
    kinds = {name: get_origin(parameter.annotation) for name, parameter in parameters.items()}
    parser = argparse.ArgumentParser(description=inspect.getdoc(inspect.getmodule(main)))
    parser.add_argument("--log", required=True)
    for name, kind in kinds.items():
        parser.add_argument(f"--{name}", required=True, nargs="*" if kind in (list, dict) else None)
    options = vars(parser.parse_args())
    for name, kind in kinds.items():
        if kind is dict:
            options[name] = dict(pair.split("=", 1) for pair in options[name])

    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    handlers: list[logging.Handler] = [
        logging.FileHandler(options.pop("log"), "w", "utf-8"),
        terminal,
    ]
    logging.raiseExceptions = False  # a full disk is reported once, by the write that it stops
    logging.basicConfig(format="%(message)s", handlers=handlers)
    logging.getLogger("senti").setLevel(logging.INFO)
    try:
        validate_call(main)(**options)
    except SentiError as error:
        logging.error("Error: %s", error)
        sys.exit(1)
    except Exception:
        logging.exception("The job failed unexpectedly")
        sys.exit(1)
