"""Choisit ce qu’il faut rejouer avant un bloc : tout, sauf ce qui coûterait un paquet sans lui servir."""

import ast
import re
from collections.abc import Sequence
from functools import cache
from sys import stdlib_module_names

# Ce que m11 importe à son tour, quand le code écrit l’un de ces noms.
_IMPLIED = {"matplotlib": r"\.plot\(|\bplot_path\(", "sklearn": r"\bLogisticPathCV\("}


class _Statement:
    """Une instruction : ce qu’elle lit, définit ou peut modifier, et les paquets qu’elle demande."""

    def __init__(self, tree: ast.stmt) -> None:
        self.tree, self.text, self.reads = tree, ast.unparse(tree), _reads(tree)
        self.binds, self.changes = set[str](), set[str]()
        self.packages = {package for package, sign in _IMPLIED.items() if re.search(sign, self.text)}
        for node in ast.walk(tree):
            match node:
                case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name):
                    self.binds.add(name)
                case ast.Import(names) | ast.ImportFrom(_, names):
                    self.binds |= {one.asname or one.name.partition(".")[0] for one in names}
                    sources = (getattr(node, "module", None) or one.name for one in names)
                    self.packages |= {source.partition(".")[0] for source in sources} - stdlib_module_names
                case ast.Subscript(owner, ctx=ast.Store()) | ast.Attribute(owner, ctx=ast.Store()):
                    self.changes.add(_root(owner))
                # `w.sort()` modifie w ; après `v = w[:2]`, modifier v le modifie aussi.
                case ast.Call(ast.Attribute(owner)) | ast.Assign(_, owner):
                    self.changes.add(_root(owner))
                case ast.Constant(str(name)) if re.fullmatch(r".+\.[a-z]{2,}", name):  # un fichier
                    self.reads.add(name)
                    self.changes.add(name)


def replayed(earlier: Sequence[str], code: str) -> tuple[list[list[ast.stmt]], set[str]]:
    """Donne les instructions à rejouer dans chaque bloc précédent, et les paquets qu’il faut en tout."""
    before = [one for block in earlier for one in _statements(block)]
    modules = {name for one in before if one.text.startswith(("import ", "from ")) for name in one.binds}
    writes = {one: one.binds | (one.changes - modules - {""}) for one in before}
    needed, wanted = set(_statements(code)), {"*"}
    for one in reversed(_statements(code)):
        if isinstance(one.tree, ast.Assign):
            wanted -= {target.id for target in one.tree.targets if isinstance(target, ast.Name)}
        wanted |= one.reads
    # Sans égard à l’ordre : une fonction lit ses globales quand on l’appelle.
    while more := {one for one in before if writes[one] & wanted} - needed:
        needed |= more
        wanted = wanted.union(*(one.reads | writes[one] for one in more))
    if any(re.search(r"\brandom\b", one.text) for one in needed):  # tout appel a pu faire un tirage
        needed.update(before)
    packages = set().union(*(one.packages for one in needed))
    skipped, lost = set[_Statement](), set[str]()
    functions = [one for one in before if re.search(r"\b(def|lambda)\b", one.text)]
    for one in before:
        if not one.packages <= packages or one.reads & lost:
            skipped.add(one)
            lost |= writes[one]
            # Une fonction déjà définie ne trouverait plus ses globales.
            while names := {name for f in functions if f.reads & lost for name in f.binds} - lost:
                lost |= names
    return [[one.tree for one in _statements(block) if one not in skipped] for block in earlier], packages


@cache
def _statements(code: str) -> list[_Statement]:
    return [_Statement(tree) for tree in ast.parse(code).body]


def _reads(node: ast.AST) -> set[str]:
    inside = set().union(*map(_reads, ast.iter_child_nodes(node)))
    match node:
        case ast.Name(name, ast.Load() | ast.Del()) | ast.AugAssign(ast.Name(name)):
            return inside | {name}
        case ast.For(target, values):
            variables = {one.id for one in ast.walk(target) if isinstance(one, ast.Name)}
            return (inside - variables) | _reads(values)
    return inside


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
