"""A hash of the code that a job runs, blind to comments, docstrings, layout and file times."""

import ast
import hashlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]  # the folder that holds the package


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
