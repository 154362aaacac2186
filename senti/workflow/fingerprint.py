"""What a job runs: its libraries, its base models, and a hash of its code.

The hash is blind to comments, docstrings, layout and file times.
"""

import ast
import hashlib
import re
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]  # the folder that holds the package
# These compute nothing, so their versions bear on no result.
PLUMBING = {"senti", "filelock", "huggingface_hub", "platformdirs", "pydantic", "tqdm", "yaml"}


def module_file(name: str) -> Path | None:
    base = ROOT.joinpath(*name.split("."))
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


def imported_files(tree: ast.AST, path: Path) -> set[Path]:
    """The files of this package that `tree` imports, anywhere in it."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {module_file(alias.name) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            package = path.parents[node.level - 1].relative_to(ROOT).parts if node.level else ()
            module = ".".join([*package, *filter(None, [node.module])])
            found |= {module_file(f"{module}.{a.name}") or module_file(module) for a in node.names}
    return {file for file in found if file and file.is_relative_to(ROOT / "senti")}


class WithoutDocstrings(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        return None if isinstance(node.value, ast.Constant) else node


@cache
def parse(path: Path) -> tuple[str, set[Path]]:
    tree = WithoutDocstrings().visit(ast.parse(path.read_bytes(), path))
    return ast.unparse(tree), imported_files(tree, path)  # ast.dump varies with Python's version


@cache
def reached(*roots: Path | str) -> frozenset[Path]:
    """The given files and modules, and all of the package that they import in turn."""
    waiting = [root if isinstance(root, Path) else module_file(root) for root in roots]
    seen = set()
    while waiting:
        if (path := waiting.pop()) and path not in seen:
            seen.add(path)
            waiting += parse(path)[1]
    return frozenset(seen)


@cache
def fingerprint(*roots: Path | str) -> str:
    codes = sorted(parse(path)[0] for path in reached(*roots))
    return hashlib.sha256("\0".join(codes).encode()).hexdigest()[:16]


def found(pattern: str, roots: tuple[Path | str, ...]) -> list[Any]:
    """In the code that `roots` reach, as `ast.unparse` lays it out."""
    codes = (parse(path)[0] for path in reached(*roots))
    return sorted({match for code in codes for match in re.findall(pattern, code, re.M)})


@cache
def installed(module: str) -> str:
    """Its version, without a build's suffix such as `+cpu`."""
    try:
        return version(module).partition("+")[0]
    except PackageNotFoundError:  # its package has another name, which is slow to look up
        return next(map(version, packages_distributions().get(module, [])), "none")


@cache
def libraries(*roots: Path | str) -> dict[str, str]:
    names = found(r"^ *(?:from|import) (\w+)", roots)
    own = PLUMBING | sys.stdlib_module_names
    return {name: installed(name) for name in names if name not in own}


@cache
def pinned_bases(*roots: Path | str) -> list[str]:
    """`name@revision` for each `Base("name", "revision")`."""
    return ["@".join(pair) for pair in found(r"\bBase\('([^']+)', '(\w+)'\)", roots)]
