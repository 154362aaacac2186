"""Finding a method by name: a file or folder here with `Settings`, `train` and a model class."""

import pkgutil
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from senti.declarations import declared
from senti.errors import SentiError
from senti.settings import MethodSettings

ENGLISH = Path(__file__).parent / "reviser/english.safetensors"  # the model that is shipped


def names() -> list[str]:
    return sorted(found.name for found in pkgutil.iter_modules(__path__))


def module_name(method: str) -> str:
    if method not in names():
        raise SentiError(f"unknown method {method!r}; the methods are {', '.join(names())}")
    return f"senti.methods.{method}"


def module(method: str) -> ModuleType:
    return import_module(module_name(method))


def settings_class(method: str) -> type[MethodSettings]:
    """Read without importing the method, and so without torch."""
    base = Path(__file__).parents[2].joinpath(*module_name(method).split("."))
    places = base.with_suffix(".py"), base / "settings.py", base / "__init__.py"
    return declared(next(filter(Path.is_file, places)), "Settings")


def own_data(method: str) -> list[Path]:
    """The texts and weights in a method's folder, which shape its models as its code does."""
    files = sorted(Path(__file__).with_name(method).rglob("*"))
    return [file for file in files if file.suffix in (".txt", ".tsv", ".safetensors")]


def model_class(method: str) -> Any:
    """The class that is named after the method, as `SentiGan` is after `sentigan`."""
    for name, value in vars(module(method)).items():
        if isinstance(value, type) and name.lower() == method.replace("_", ""):
            return value
    raise SentiError(f"{module_name(method)} has no class that is named after it")
