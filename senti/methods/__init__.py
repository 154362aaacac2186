"""Finding a method by name. A method is a folder with settings.py, model.py and training.py."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from senti.errors import SentiError


@cache
def tasks() -> dict[str, str]:
    """The task of each method: transfer or generation."""
    return {
        path.parent.name: task
        for task in ("transfer", "generation")
        for path in sorted((Path(__file__).parents[1] / task).glob("*/training.py"))
    }


def module_name(method: str, part: str) -> str:
    if method not in tasks():
        raise SentiError(f"unknown method {method!r}; the methods are {', '.join(tasks())}")
    return f"senti.{tasks()[method]}.{method}.{part}"


def module(method: str, part: str) -> ModuleType:
    return import_module(module_name(method, part))
