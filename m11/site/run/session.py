"""Une session de markdown-exec, qui seul publierait une exception sans faire échouer la construction."""

import ast
import io
import logging
import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout

from markdown import Markdown
from markdown_exec import formatter, patch_loggers

from m11.site.model import Block

FILE_PREFIX = "<code block: "
"""Le début du nom que markdown-exec donne au fichier d’un bloc."""

_MARKDOWN = Markdown()
# markdown-exec imite `print` en ignorant `sep`, et renomme le module : on rétablit ce que verra l’étudiant.
_PREAMBLE = "del print; __name__ = '__main__'"
_FUTURE = re.compile(r"(?m)^from __future__ import [\w, ]+")  # doit précéder le préambule
_LAST_VALUE = "__last_value__"


class _Reraise(logging.Handler):
    """markdown-exec signale un échec par un message, pendant qu’il traite encore l’exception."""

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        raise error.__cause__ if error and error.__cause__ else RuntimeError(record.getMessage())


_LOG = logging.Logger(__name__, logging.WARNING)
_LOG.addHandler(_Reraise())


class Session:
    """Les variables que partagent des blocs."""

    def __init__(self, name: str) -> None:
        self._name = name
        patch_loggers(lambda _: _LOG)
        try:
            self._format(f"{_PREAMBLE}; raise SystemExit(globals())", {})
        except SystemExit as handover:  # la seule exception que markdown-exec laisse passer
            self.namespace: dict[str, object] = handover.args[0]

    def run(self, block: Block) -> tuple[str, object]:
        """Exécute un bloc ; renvoie ce qu’il affiche et, si elle sert, la valeur de sa dernière ligne."""
        # Précédé de lignes vides, le code porte dans les erreurs les numéros de ligne de la page.
        first = "; ".join([*_FUTURE.findall(block.code), _PREAMBLE])
        code = first + "\n" * block.span.line + _FUTURE.sub("", block.code)
        if block.figure or block.role:
            code = _keeping_last_value(code)
        declared, status = block.options["returncode"], 0
        with redirect_stdout(io.StringIO()) as printed:
            try:
                self._format(code, block.options)
            except (SystemExit, Exception) as error:
                status = _exit_status(error)
                if status != declared:
                    raise
                if not isinstance(error, SystemExit):
                    print(f"{type(error).__name__}: {error}")
        if declared and not status:
            raise RuntimeError(f"ce bloc devait finir avec le code {declared}, que déclare returncode")
        return printed.getvalue(), self.namespace.pop(_LAST_VALUE, None)

    def _format(self, code: str, options: Mapping[str, object]) -> None:
        # La mise en page du code et de sa sortie attend l’étape `render` : seul un échec rendrait du HTML.
        options = {**options, "session": self._name, "source": ""}
        if error_page := formatter(code, "python", "", options, _MARKDOWN):
            raise RuntimeError(error_page)


def _exit_status(error: BaseException) -> int:
    """Le code avec lequel Python sortirait."""
    given = error.code if isinstance(error, SystemExit) else 1
    if given is None:
        return 0
    return given if isinstance(given, int) else 1


def _keeping_last_value(code: str) -> str:
    last = ast.parse(code, FILE_PREFIX).body[-1]
    if not isinstance(last, ast.Expr):
        return code
    lines = code.encode().split(b"\n")
    line = lines[last.lineno - 1]
    lines[last.lineno - 1] = line[: last.col_offset] + f"{_LAST_VALUE} = ".encode() + line[last.col_offset :]
    return b"\n".join(lines).decode()
