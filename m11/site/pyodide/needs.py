"""Trouve, parmi les blocs précédents d’une page, le code dont un bloc a besoin."""

import ast
import dis
import re
import sys
from collections.abc import Iterator, Sequence
from types import CodeType

Imports = ast.Import | ast.ImportFrom


def needed(earlier: Sequence[ast.Module], block: ast.Module) -> dict[int, ast.Module]:
    """Donne par rang, dans l’ordre, les blocs qui définissent ou ont pu modifier ce que `block` lit.

    Se servir d’un objet peut le modifier, comme dans `x = draw(rng)` : un bloc qui se sert d’un bloc gardé
    l’est donc aussi, sauf s’il coûte un paquet de plus alors que rien n’est tiré au hasard. Des autres, il
    ne reste que les imports utiles : le lecteur ne télécharge pas scipy pour obtenir `np`.
    """
    trees = [*earlier, block]
    sources = _sources(trees)

    def plan(ranks: set[int]) -> dict[int, ast.Module]:
        wanted = set().union(*(_reads(trees[rank]) for rank in ranks))
        return {k: tree if k in ranks else _imports(tree, wanted) for k, tree in enumerate(trees)}

    def packages(ranks: set[int]) -> set[str]:
        return set().union(*map(imported, plan(ranks).values())) - sys.stdlib_module_names

    def joins(rank: int, kept: set[int]) -> bool:
        shared = sources[rank] & kept
        drawn = any(_draws(trees[k]) for k in shared)
        return drawn or (bool(shared) and packages({rank, *sources[rank]}) <= packages(kept))

    kept = {len(earlier), *sources[-1]}
    while users := {rank for rank in range(len(earlier)) if rank not in kept and joins(rank, kept)}:
        kept = kept.union(users, *(sources[rank] for rank in users))
    return {rank: tree for rank, tree in plan(kept).items() if tree.body and tree is not block}


def _sources(trees: Sequence[ast.Module]) -> list[set[int]]:
    """Pour chaque bloc, tous ceux d’où viennent les noms qu’il lit, même indirectement."""
    modules = _binds(_module([line for tree in trees for line in tree.body if isinstance(line, Imports)]))
    latest: dict[str, int] = {}
    sources: list[set[int]] = []
    for rank, tree in enumerate(trees):
        found: set[int] = set()
        names = _reads(tree)
        while more := {latest[name] for name in names if name in latest} - found:
            found = found.union(more, *(sources[k] for k in more))
            # Une fonction lit ses globales quand on l’appelle, donc peut-être celles d’un bloc ultérieur.
            names = {name for k in found for name in _read_by_functions(trees[k])}
        sources.append(found)
        rest = _module([line for line in tree.body if not isinstance(line, Imports) or _draws(line)])
        latest |= dict.fromkeys(_binds(rest) | _changes(rest, modules), rank)
    return sources


def _imports(tree: ast.Module, names: set[str]) -> ast.Module:
    lines = [line for line in tree.body if isinstance(line, Imports)]
    return _module([line for line in lines if line.names[0].name == "*" or names & _binds(_module([line]))])


def _draws(code: ast.AST) -> bool:
    return bool(re.search(r"\brandom\b", ast.unparse(code)))


def imported(tree: ast.Module) -> set[str]:
    """Les paquets que ce code importe."""
    nodes = list(ast.walk(tree))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return {module.partition(".")[0] for module in modules}


def _module(body: list[ast.stmt]) -> ast.Module:
    return ast.Module(body, type_ignores=[])


def _binds(tree: ast.Module) -> set[str]:
    return {name for operation, name in _operations(tree) if operation in ("STORE_NAME", "STORE_GLOBAL")}


def _reads(tree: ast.Module) -> set[str]:
    """Les noms lus avant que ce code ne les définisse."""
    bound, read = set(), set()
    for operation, name in _operations(tree):
        if operation == "STORE_NAME":
            bound.add(name)
        elif operation in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME") and name not in bound:
            read.add(name)
    return read


def _read_by_functions(tree: ast.Module) -> set[str]:
    return _reads(_module([line for line in tree.body if isinstance(line, ast.FunctionDef | ast.ClassDef)]))


def _changes(tree: ast.Module, modules: set[str]) -> set[str]:
    """Les noms que ce code modifie sous nos yeux : `w[0] = 1`, `rng.normal()`, `np.random.seed(0)`."""
    changed: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                changed.add(_root(node))
            case ast.Expr(ast.Call(ast.Attribute(ast.Attribute() | ast.Subscript() as owner))):
                changed.add(_root(owner))
            case ast.Call(ast.Attribute(ast.Name(name), verb)) if name not in modules or verb[:3] == "set":
                changed.add(name)
    return changed


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _operations(code: ast.Module | CodeType) -> Iterator[tuple[str, str]]:
    """Suit le bytecode, qui donne l’ordre d’évaluation et la portée de chaque nom."""
    for instruction in dis.get_instructions(
        code if isinstance(code, CodeType) else compile(code, "", "exec")
    ):
        if isinstance(instruction.argval, CodeType):
            yield from _operations(instruction.argval)
        else:
            yield instruction.opname, instruction.argval
