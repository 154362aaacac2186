"""Reading what a method's or a metric's file declares, without importing torch as the file does."""

import ast
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]  # the folder that holds the package
MAY_NEED_TORCH = ("senti.methods.", "senti.wordlevel.")


def module_file(name: str) -> Path | None:
    base = ROOT.joinpath(*name.split("."))
    return next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)


def names_bound(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
            return {name}
    return names_in(statement, ast.Store)


def names_in(statement: ast.stmt, use: type[ast.expr_context]) -> set[str]:
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


@cache
def declared(path: Path, name: str) -> Any:
    """The top-level `name` of a Python file. Only the statements that it rests on are run.

    What those import from a method's or a word-level file is read in the same way.
    """
    wanted, needed = {name}, list[ast.stmt]()
    for statement in reversed(ast.parse(path.read_bytes(), path).body):
        if names_bound(statement) & wanted:
            needed.insert(0, statement)
            wanted |= names_in(statement, ast.Load)
    namespace: dict[str, Any] = {"__name__": __name__}
    for statement in needed:
        match statement:
            case ast.ImportFrom(module=str(module)) if module.startswith(MAY_NEED_TORCH):
                for alias in statement.names:
                    if (bound := alias.asname or alias.name) in wanted:
                        namespace[bound] = declared(module_file(module), alias.name)
            case _:
                exec(compile(ast.Module([statement], []), path, "exec"), namespace)
    return namespace[name]
