"""Exécute le bloc du lecteur dans un espace de noms neuf, après les blocs dont il a besoin."""

import ast
import io
import linecache
import sys
import traceback
import warnings
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from contextvars import copy_context
from importlib.util import find_spec
from typing import TypedDict

from m11.site.pyodide import needs

OUTPUT_LIMIT = 20_000
_HERE = "ton bloc"


class Block(TypedDict):
    """Un bloc précédent : tel que le lecteur l’a laissé, et tel qu’il a été publié."""

    code: str
    original: str


class Outcome(TypedDict, total=False):
    """Soit les paquets à charger avant de recommencer, soit ce que l’exécution a donné."""

    missing: list[str]
    error: str
    figures: list[str]


class _Output(io.TextIOBase):
    """Transmet le texte au fur et à mesure ; une boucle sans fin ne peut pas en noyer la page."""

    def __init__(self, send: Callable[[str], object]) -> None:
        self.send, self.room = send, OUTPUT_LIMIT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            cut = "\n[La suite, trop longue, n’est pas affichée.]\n" if len(text) > self.room else ""
            self.send(text[: self.room] + cut)
            self.room -= len(text)
        return len(text)


def run(
    code: str, earlier: Sequence[Block], loadable: Collection[str], send: Callable[[str], object]
) -> Outcome:
    """Passe à `send` ce que le bloc affiche, puis la valeur de sa dernière expression, comme un carnet.

    Args:
        code: Le bloc à exécuter.
        earlier: Les blocs qui le précèdent sur la page.
        loadable: Les paquets que le navigateur sait encore télécharger.
        send: Reçoit le texte affiché.
    """
    linecache.cache.clear()
    namespace: dict[str, object] = {"__name__": "__main__"}
    output = _Output(send)
    try:
        block, steps = _parse(code, _HERE), _prerequisites(code, earlier)
        wanted = set().union(*map(needs.imported, [block, *steps.values()]))
        if missing := sorted(name for name in wanted if name in loadable and not find_spec(name)):
            return {"missing": missing}
        with warnings.catch_warnings(), redirect_stderr(output):
            warnings.filterwarnings("ignore", "FigureCanvasAgg")  # `plt.show()` : la page s’en charge
            context = copy_context()  # `np.set_printoptions` ne survit pas à cette exécution
            with redirect_stdout(io.StringIO()):
                for name, tree in steps.items():
                    context.run(exec, compile(tree, name, "exec"), namespace)
            _close_figures()
            with redirect_stdout(output):
                context.run(_show, block, namespace)
            return {"figures": list(_figures())}
    except BaseException as error:
        # Ce qu’un paquet importe à son tour ne se découvre qu’en l’exécutant.
        absent = error.__cause__ or error
        if isinstance(absent, ModuleNotFoundError) and absent.name in loadable:
            return {"missing": [str(absent.name)]}
        return {"error": _describe(error)}
    finally:
        _close_figures()


def _prerequisites(code: str, earlier: Sequence[Block]) -> dict[str, ast.Module]:
    """Un bloc laissé en chantier ne gêne que ceux qui avaient besoin de sa version publiée."""
    names = [f"bloc {rank} de la page" for rank in range(1, len(earlier) + 1)]
    trees, broken = [], {}
    for rank, block in enumerate(earlier):
        try:
            trees.append(_parse(block["code"], names[rank]))
        except SyntaxError as error:
            broken[rank] = error
            trees.append(ast.parse(block["original"]))
    kept = needs.needed(trees, ast.parse(code))
    for rank in kept.keys() & broken.keys():
        raise broken[rank]
    return {names[rank]: tree for rank, tree in kept.items()}


def _parse(code: str, name: str) -> ast.Module:
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    compile(code, name, "exec")  # certaines fautes, comme un `return` égaré, échappent à `ast.parse`
    return ast.parse(code, name)


def _show(block: ast.Module, namespace: dict[str, object]) -> None:
    last = block.body.pop() if block.body and isinstance(block.body[-1], ast.Expr) else None
    exec(compile(block, _HERE, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), _HERE, "eval"), namespace)
        if value is not None and not type(value).__module__.startswith("matplotlib"):
            print(repr(value))


def _figures() -> Iterator[str]:
    """Donne chaque figure de pyplot, en PNG et en base 64."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in pyplot.get_fignums():
            picture = io.BytesIO()
            pyplot.figure(number).savefig(picture, format="png", dpi=144, bbox_inches="tight")
            yield b64encode(picture.getvalue()).decode()


def _close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _describe(error: BaseException) -> str:
    """Ne garde de la pile que les dernières lignes écrites sur la page."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith((_HERE, "bloc "))]
    lines = [f"{frame.filename}, ligne {frame.lineno}\u00a0:\n    {frame.line}\n" for frame in ours[-3:]]
    message = traceback.format_exception_only(error)
    if isinstance(error, SyntaxError) and error.lineno:
        message[0] = f"{error.filename}, ligne {error.lineno}\u00a0:\n"
    return "".join(lines + message).rstrip()[:OUTPUT_LIMIT]
