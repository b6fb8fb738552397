"""Exécute le script d’un explorateur dans V8, tel que le navigateur le fera."""

import atexit
import re
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path
from zlib import crc32

import psutil

with warnings.catch_warnings():
    # Depuis Python 3.14, ctypes en avertit mini-racer dès son import : aucune page n’y peut rien.
    warnings.filterwarnings("ignore", "Due to '_pack_'", DeprecationWarning)
    from py_mini_racer import JSEvalException, MiniRacer, init_mini_racer

FOLDER = "assets/explorers"

_SURVEY = Path(__file__).with_name("survey.js")
_TOOLKIT, _TOOLKIT_ADDRESS = Path(__file__).parents[2] / "assets" / "scripts", "../m11/scripts/"
_IMPORT = re.compile(r"""(?m)^import (\{[^}]*\}) from ["']([^"']+)["'];?""")
_EXPORT = re.compile(r"(?m)^export (?=(?:function|const|class) (\w+))")
_READ = 'écris, en début de ligne, import { … } from "…", export function, export const ou export class'
# Comme dans un navigateur, importer un nom qui n’est pas exporté est une erreur.
_STRICTLY = """var strictly = (module) => new Proxy(module, { get(exports, name) {
  if (name in exports) return exports[name];
  throw new Error(`« ${name} » n’est pas exporté`);
} }); 0"""

# Sous `ulimit -v`, V8 tue le processus où il ne peut démarrer : on l’essaie d’abord dans un autre.
_LIMITED = psutil.LINUX and psutil.Process().rlimit(psutil.RLIMIT_AS)[0] != psutil.RLIM_INFINITY
_TRIAL = [sys.executable, "-c", "import py_mini_racer; py_mini_racer.MiniRacer().close()"]
_STARTS = not _LIMITED or subprocess.run(_TRIAL, capture_output=True).returncode == 0
# Il mettrait plus de temps à optimiser ces courts scripts qu’il n’en gagnerait ensuite.
_FLAGS = ("--single-threaded", "--no-turbofan", "--always-sparkplug")
if _STARTS:  # Il démarre une fois, sans lancer de fil : les processus des pages en héritent.
    init_mini_racer(flags=_FLAGS, ignore_duplicate_init=True)


def call(function: str, script: Path, arguments: str) -> tuple[str, bytes]:
    """Passe le `draw` d’un script à une fonction de survey.js ; renvoie sa réponse et les points relevés."""
    surveyor = _load(_SURVEY)
    answer = _run(f"{surveyor}.{function}({_load(script)}.draw, {arguments})", script.name)
    points = _run(f"{surveyor}.survey.numbers", script.name)
    return str(answer), bytes(points) if isinstance(points, memoryview) else b""


def _load(path: Path) -> str:
    """Charge un module après ceux qu’il importe, ligne pour ligne ; renvoie la variable de ses exports.

    V8 n’offre ici que des scripts : chaque module devient une fonction, qui renvoie ses exports.
    """
    if not path.is_file():
        raise ValueError(f"le script {FOLDER}/{path.name} n’existe pas")

    def link(match: re.Match[str]) -> str:
        folder = _TOOLKIT if match[2].startswith(_TOOLKIT_ADDRESS) else path.parent
        module = _load(folder / match[2].removeprefix(_TOOLKIT_ADDRESS))
        return f"const {match[1].replace(' as ', ': ')} = {module};"

    source = path.read_text(encoding="utf-8-sig")
    body, exports = _EXPORT.sub("", _IMPORT.sub(link, source)), ", ".join(_EXPORT.findall(source))
    return _define(f'(() => {{ "use strict"; {body}\nreturn {{ {exports} }}; }})()', path)


@cache
def _define(module: str, path: Path) -> str:
    variable = f"module{crc32(module.encode())}"
    _run(f"var {variable} = strictly({module}); 0\n//# sourceURL={path.parent.name}/{path.name}", path.name)
    return variable


def _run(code: str, file: str) -> object:
    try:
        return _machine().eval(code)
    except JSEvalException as error:
        place, _, reason = str(error).partition("\n")[0].partition(": ")
        own = re.search(r"explorers/([^\s/:]+:\d+)", str(error))
        where = own[1] if own else file
        if reason.startswith("SyntaxError") and not own:
            line = int(place.rpartition(":")[2])
            where = f"{file}:{line}"
            if unread := re.search(r"\b(import|export)\b.*", code.split("\n")[line - 1]):
                reason = f"la construction ne lit pas « {unread[0]} » ; {_READ}"
        raise ValueError(f"{FOLDER}/{where} : {reason.removeprefix('Error: ')}") from None


@cache
def _machine() -> MiniRacer:
    if not _STARTS:
        raise ValueError("V8, qui dessine les explorateurs, ne démarre pas : lève la limite « ulimit -v »")
    racer = MiniRacer()
    atexit.register(racer.close)
    racer.eval(_STRICTLY)
    return racer
