"""Calcule l’expression d’une marque, et refuse celles qui seraient justes sans rien prouver."""

import ast
import builtins
import dis
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set, Sized, ValuesView
from types import CodeType, FunctionType, ModuleType

import numpy as np

from m11.site.run.data import holds_nan

FILE = "<marque>"
# Ces fonctions répondent « vrai » ou « faux » même quand elles n’ont rien à examiner.
_JUDGES = {"all", "any", "allclose", "array_equal", "array_equiv"}
_TOOLBOXES = {"numpy", "scipy", *sys.stdlib_module_names} - {"__main__"}


class VacuousError(Exception):
    """L’expression ne vérifie rien ; le message dit pourquoi."""


def evaluate(expression: str, namespace: Mapping[str, object]) -> object:
    """Renvoie la valeur de l’expression, sans toucher aux variables de la page."""
    tree = ast.parse(f"({expression})", mode="eval")
    for part in _deciding_parts(tree.body):
        if _is_constant(part, namespace):
            raise VacuousError(f"« {ast.unparse(part)} » ne dépend d’aucun calcul de la page")
    ast.fix_missing_locations(_Watch().visit(tree))
    watchers = {function.__name__: function for function in (_truth, _comparable, _judge)}
    return eval(compile(tree, FILE, "eval"), {**namespace, **watchers})


def names_read(code: CodeType, namespace: Mapping[str, object]) -> set[str]:
    """Les noms que lit du code, directement ou par les fonctions de la page."""
    found, pending = set[str](), _globals_of(code)
    while pending:
        name = pending.pop()
        value = namespace.get(name)
        if name not in found and isinstance(value, FunctionType) and value.__globals__ is namespace:
            pending += _globals_of(value.__code__)
        found.add(name)
    return found


def _globals_of(code: CodeType) -> list[str]:
    names = [one.argval for one in dis.get_instructions(code) if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            names += _globals_of(inner)
    return names


def _deciding_parts(node: ast.expr) -> Iterator[ast.expr]:
    """Donne les morceaux dont chacun doit dépendre du calcul : `x > 0 or True` ne prouve rien."""
    match node:
        case ast.BoolOp(values=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts) if parts:
            for part in parts:
                yield from _deciding_parts(part)
        case ast.UnaryOp(operand=operand):
            yield from _deciding_parts(operand)
        case _:
            yield node


def _is_constant(node: ast.AST, namespace: Mapping[str, object]) -> bool:
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return _is_tool(namespace.get(name, getattr(builtins, name, None)))
        case (
            ast.Compare(left=left, comparators=[right])
            | ast.IfExp(body=left, orelse=right)
            | ast.BinOp(left=left, op=ast.Sub() | ast.Div(), right=right)
            | ast.Call(
                func=ast.Attribute(attr="isclose" | "allclose" | "array_equal"), args=[left, right, *_]
            )
        ) if ast.dump(left) == ast.dump(right):
            return True
        case ast.BinOp(op=ast.Mult(), left=ast.Constant(0)) | ast.BinOp(op=ast.Mult(), right=ast.Constant(0)):
            return True
        case ast.Compare(
            left=ast.Call(func=ast.Name("len" | "abs")), ops=[ast.GtE()], comparators=[ast.Constant(0)]
        ):
            return True
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            targets = (one for loop in loops for one in ast.walk(loop.target))
            # Une variable de boucle ne compte pas plus qu’un outil : seul compte ce qu’elle parcourt.
            namespace = {**namespace, **{one.id: builtins for one in targets if isinstance(one, ast.Name)}}
    return all(_is_constant(child, namespace) for child in ast.iter_child_nodes(node))


def _is_tool(value: object) -> bool:
    """Vrai pour `np`, `sqrt` ou `len`, qui ne savent rien de la page ; faux pour sa spline."""
    name, home = str(getattr(value, "__name__", "")), str(getattr(value, "__module__", ""))
    if isinstance(value, ModuleType):
        return name.partition(".")[0] in _TOOLBOXES
    if isinstance(value, np.ufunc):
        return name.isidentifier()  # celles de `frompyfunc` se nomment « f (vectorized) »
    return home.partition(".")[0] in _TOOLBOXES and getattr(sys.modules.get(home), name, None) is value


class _Watch(ast.NodeTransformer):
    """Fait examiner, pendant le calcul, tout ce qui est jugé vrai ou faux et tout ce qui est comparé."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.BoolOp():
                node.values = [_call(_truth, value) for value in node.values]
            case ast.UnaryOp(op=ast.Not()):
                node.operand = _call(_truth, node.operand)
            case ast.Call(func=ast.Name(id="bool"), args=[value]):
                node.args = [_call(_truth, value)]
            case ast.Compare():
                node.left = _call(_comparable, node.left)
                node.comparators = [_call(_comparable, value) for value in node.comparators]
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in _JUDGES:
                node.func, node.args = ast.Name(_judge.__name__, ast.Load()), [node.func, *node.args]
        return node


def _call(function: Callable[[object], object], argument: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function.__name__, ast.Load()), [argument], [])


def _truth(value: object) -> object:
    if isinstance(value, Iterator) or callable(value):
        raise VacuousError("un générateur ou une fonction compte toujours pour vrai ; écris all([…])")
    return value


def _comparable(value: object) -> object:
    if isinstance(value, float | np.ndarray) and holds_nan(value):
        raise VacuousError("elle compare un NaN")
    return value


def _judge(function: Callable[..., object], /, *arguments: object, **options: object) -> object:
    if function in (all, any):
        arguments = tuple(list(one) if isinstance(one, Iterable) else one for one in arguments)
    items = [item for one in arguments if isinstance(one, list | tuple) for item in one]
    for subject in [*arguments, *items, getattr(function, "__self__", None)]:
        if _is_empty(_truth(subject)):
            raise VacuousError("la condition porte sur une sélection vide")
    # numpy prend un ensemble pour un seul objet, et le all de Python une liste non vide pour vraie.
    opaque = items if function in (all, any) else [one for one in arguments if not isinstance(one, Sequence)]
    if any(isinstance(one, Set | ValuesView | Mapping | list) for one in opaque):
        raise VacuousError("cette collection compte pour vraie sans être examinée ; fais-en une liste plate")
    return function(*arguments, **options)


def _is_empty(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.size == 0
    return isinstance(value, Sized) and len(value) == 0
