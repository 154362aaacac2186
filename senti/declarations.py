"""Reading what a method's or a metric's file declares, without importing torch as the file does."""

import ast
from functools import cache
from pathlib import Path
from typing import Any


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
    """The top-level `name` of a Python file. Only the statements that it rests on are run."""
    wanted, needed = {name}, list[ast.stmt]()
    for statement in reversed(ast.parse(path.read_bytes(), path).body):
        if names_bound(statement) & wanted:
            needed.insert(0, statement)
            wanted |= names_in(statement, ast.Load)
    namespace: dict[str, Any] = {"__name__": __name__}
    exec(compile(ast.Module(needed, []), path, "exec"), namespace)
    return namespace[name]
