"""Exécute le code d’une page sans rien laisser passer : exception, sortie, avertissement ou NaN."""

import ast
import io
import os
import re
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from m11.site.report import PageReport

FAILED = object()
"""La valeur d’un code qui n’a pas abouti ; la faute est déjà notée."""


class Session:
    """Les variables d’une page, qu’aucune autre page ne voit."""

    def __init__(self, report: PageReport) -> None:
        self.report = report
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.broken = False

    def run(self, code: str, line: int) -> tuple[str, Any]:
        """Exécute un bloc qui commence à `line` ; renvoie sa sortie et la valeur de sa dernière ligne."""
        if self.broken:
            return "", FAILED
        printed, value, before = io.StringIO(), FAILED, dict(self.namespace)
        with self.guard(line), redirect_stdout(printed):
            tree = ast.parse("\n" * (line - 1) + code, self.report.file)
            last = tree.body[-1] if tree.body else None
            result = ast.Expression(last.value) if isinstance(last, ast.Expr) else None
            if result:
                tree.body.pop()
            # optimize=0 : un `assert` de la page compte aussi sous PYTHONOPTIMIZE.
            exec(compile(tree, self.report.file, "exec", optimize=0), self.namespace)
            value = eval(compile(result, self.report.file, "eval"), self.namespace) if result else None
        # Après un bloc interrompu, tout le reste échouerait en cascade : une seule faute suffit.
        self.broken = value is FAILED
        if mentions_nan(printed.getvalue()):
            self.report.fail(line, "le bloc affiche NaN")
        for name, held in self.namespace.items():
            if held is not before.get(name) and _holds_nan(held):
                self.report.fail(line, f"la variable {name} contient NaN")
        return printed.getvalue(), value

    def evaluate(self, expression: str, line: int) -> Any:
        """Calcule une expression écrite dans la prose."""
        value = FAILED
        if not self.broken:
            with self.guard(line):
                source = "\n" * (line - 1) + f"({expression})"
                value = eval(compile(source, self.report.file, "eval"), self.namespace)
        return value

    @contextmanager
    def guard(self, line: int) -> Iterator[None]:
        """Change en faute tout avertissement et toute exception, `sys.exit` compris."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                yield
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self.report.fail(self._line_of(error) or line, f"{type(error).__name__} : {error}")
        for warning in caught:
            ours = warning.filename == self.report.file
            # Le ramasse-miettes peut signaler ici une ressource oubliée par le serveur d’aperçu.
            if ours or warning.category is not ResourceWarning:
                message = f"avertissement {warning.category.__name__} : {warning.message}"
                self.report.fail(warning.lineno if ours else line, message)

    def _line_of(self, error: BaseException) -> int | None:
        if isinstance(error, SyntaxError) and error.filename == self.report.file:
            return error.lineno
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.report.file]
        return lines[-1] if lines else None


@contextmanager
def isolated() -> Iterator[None]:
    """Rend à la page suivante les réglages globaux de numpy et de matplotlib."""
    import matplotlib

    use_one_thread()
    with np.printoptions(), np.errstate(), matplotlib.rc_context():
        yield


@cache
def use_one_thread() -> None:
    """Calcule sur un seul fil : l’ordre des sommes, donc les derniers chiffres, en dépend."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    threadpool_limits(1)


def mentions_nan(printed: str) -> bool:
    """Dit si une sortie montre un NaN."""
    return bool(re.search(r"\bnan\b", printed, re.IGNORECASE))


def _holds_nan(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_nan, value))
    if isinstance(value, float | np.floating | np.ndarray):
        return np.asarray(value).dtype.kind == "f" and bool(np.isnan(value).any())
    return False
