"""Exécute le bloc du lecteur dans un espace de noms neuf, après ceux qui le précèdent."""

import ast
import io
import linecache
import sys
import traceback
import warnings
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from contextvars import copy_context
from importlib.util import find_spec

from m11.site.pyodide import needs

OUTPUT_LIMIT = 20_000
_HERE = "ton bloc"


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
    code: str, earlier: Mapping[str, str], loadable: Collection[str], send: Callable[[str], object]
) -> dict[str, object]:
    """Passe à `send` ce que le bloc affiche, puis la valeur de sa dernière expression, comme un carnet.

    `earlier` donne par nom le code des blocs précédents. Renvoie `figures`, `error`, ou bien `missing` :
    les paquets de `loadable` à télécharger avant de recommencer.
    """
    linecache.cache.clear()
    namespace: dict[str, object] = {"__name__": "__main__", "input": _refuse_input}
    output = _Output(send)
    try:
        block, sound = _parse(code, _HERE), {}
        for name, text in earlier.items():
            with _reporting(output, loadable):
                _parse(text, name)
                sound[name] = text
        steps, packages = needs.replayed(list(sound.values()), code)
        if missing := sorted(name for name in packages if name in loadable and not find_spec(name)):
            return {"missing": missing}
        with warnings.catch_warnings(), redirect_stderr(output):
            warnings.filterwarnings("ignore", "FigureCanvasAgg")  # `plt.show()` : la page s’en charge
            context = copy_context()  # `np.set_printoptions` ne survit pas à cette exécution
            for name, body in zip(sound, steps, strict=True):
                with _reporting(output, loadable), redirect_stdout(io.StringIO()):
                    context.run(exec, compile(ast.Module(body, []), name, "exec"), namespace)
            _close_figures()
            with redirect_stdout(output):
                context.run(_show, block, namespace)
            return {"figures": list(_figures())}
    except BaseException as error:
        absent = _absent(error, loadable)
        return {"missing": [absent]} if absent else {"error": _describe(error)}
    finally:
        _close_figures()


@contextmanager
def _reporting(output: _Output, loadable: Collection[str]) -> Iterator[None]:
    """Comme dans un carnet, un bloc laissé en chantier se signale, et n’arrête pas les suivants."""
    try:
        with suppress(SystemExit):
            yield
    except Exception as error:
        if _absent(error, loadable):
            raise
        output.write(f"Un bloc précédent s’est arrêté en route.\n{_describe(error)}\n\n")


def _absent(error: BaseException, loadable: Collection[str]) -> str | None:
    """Ce qu’un paquet importe à son tour ne se découvre qu’en l’exécutant."""
    cause = error.__cause__ or error
    return cause.name if isinstance(cause, ModuleNotFoundError) and cause.name in loadable else None


def _refuse_input(prompt: object = "") -> str:
    raise RuntimeError("input() ne peut pas lire le clavier dans cette page. Écris la valeur dans le code.")


def _parse(code: str, name: str) -> ast.Module:
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    compile(code, name, "exec")  # certaines fautes, comme un `return` égaré, échappent à `ast.parse`
    return ast.parse(code, name)


def _show(block: ast.Module, namespace: dict[str, object]) -> None:
    last = block.body.pop() if block.body and isinstance(block.body[-1], ast.Expr) else None
    exec(compile(block, _HERE, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), _HERE, "eval"), namespace)
        shows_itself = hasattr(value, "_ipython_display_") or type(value).__module__.startswith("matplotlib")
        if value is not None and not shows_itself:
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
