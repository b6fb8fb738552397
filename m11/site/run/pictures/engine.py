"""Exécute le script d’un explorateur dans V8, tel que le navigateur le fera."""

import atexit
import json
import re
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path

import psutil

with warnings.catch_warnings():
    # Depuis Python 3.14, ctypes en avertit mini-racer dès son import : aucune page n’y peut rien.
    warnings.filterwarnings("ignore", "Due to '_pack_'", DeprecationWarning)
    from py_mini_racer import JSEvalException, MiniRacer, init_mini_racer

FOLDER = "assets/explorers"

_PACKAGE, _SURVEY = Path(__file__).parents[2], Path(__file__).with_name("survey.js")
_TOOLKIT, _TOOLKIT_ADDRESS = _PACKAGE / "assets" / "scripts", "../m11/scripts/"
_IMPORT = re.compile(r"""(?m)^import (\{[^}]*\}) from ["']([^"']+)["'];?""")
_EXPORT = re.compile(r"(?m)^export (?=(?:function|const|class) (\w+))")
_UNREAD = re.compile(r"\b(import|export)\b.*")
_READ = 'écris, en début de ligne, import { … } from "…", export function, export const ou export class'
# Avec un seul fil, V8 met plus de temps à optimiser ces courts scripts qu’il n’en gagne ensuite.
_FLAGS = ("--single-threaded", "--no-turbofan", "--always-sparkplug")

# Sous `ulimit -v`, V8 tue le processus où il ne peut démarrer : on l’essaie d’abord dans un autre.
_LIMITED = psutil.LINUX and psutil.Process().rlimit(psutil.RLIMIT_AS)[0] != psutil.RLIM_INFINITY
_TRIAL = [sys.executable, "-c", "import py_mini_racer; py_mini_racer.MiniRacer().close()"]
_STARTS = not _LIMITED or subprocess.run(_TRIAL, capture_output=True).returncode == 0
if _STARTS:  # Il démarre une fois, sans lancer de fil : les processus des pages en héritent.
    init_mini_racer(flags=_FLAGS, ignore_duplicate_init=True)


class Script:
    """Un script chargé avec ses données ; `setting` est le JSON de ses commandes et de ses données."""

    def __init__(self, docs: Path, name: str, setting: str) -> None:
        self._name = f"{name}.js"
        self._racer, self._modules = _machine()
        # Les scripts du cours sont relus à chaque fois ; la boîte à outils reste, déjà compilée.
        for path in [path for path in self._modules if _PACKAGE not in path.parents]:
            del self._modules[path]
        explorer, surveyor = self.load(docs / FOLDER / self._name), self.load(_SURVEY)
        self.run(f"var explorer = strictly({explorer}), surveyor = {surveyor}, setting = {setting};")

    def call(self, function: str, argument: object) -> str:
        """Appelle une fonction de survey.js."""
        return str(self.run(f"surveyor.{function}(explorer.draw, setting, {json.dumps(argument)})"))

    def numbers(self) -> bytes:
        """Les points du dernier relevé."""
        buffer = self.run("surveyor.survey.numbers")
        return bytes(buffer) if isinstance(buffer, memoryview) else b""

    def run(self, code: str, file: str = "") -> object:
        """Évalue du code ; toute erreur devient une ValueError, qui nomme le script."""
        try:
            return self._racer.eval(code)
        except JSEvalException as error:
            place, _, reason = str(error).partition("\n")[0].partition(": ")
            own = re.search(r"explorers/([^\s/:]+:\d+)", str(error))
            line = place.rpartition(":")[2]
            where = f"{file}:{line}" if file else own[1] if own else self._name
            if (
                file
                and "SyntaxError" in reason
                and (found := _UNREAD.search(code.split("\n")[int(line) - 1]))
            ):
                reason = f"la construction ne lit pas « {found[0]} » ; {_READ}"
            raise ValueError(f"{FOLDER}/{where} : {reason.removeprefix('Error: ')}") from None

    def load(self, path: Path) -> str:
        """Charge un module après ceux qu’il importe, ligne pour ligne ; renvoie le nom de ses exports.

        V8 n’offre ici que des scripts : chaque module devient une fonction, qui renvoie ses exports.
        """
        if path not in self._modules:
            if not path.is_file():
                raise ValueError(f"le script {FOLDER}/{path.name} n’existe pas")
            self._modules[path] = variable = f"modules[{json.dumps(str(path))}]"

            def link(match: re.Match[str]) -> str:
                toolkit = match[2].startswith(_TOOLKIT_ADDRESS)
                target = (
                    _TOOLKIT / match[2].removeprefix(_TOOLKIT_ADDRESS) if toolkit else path.parent / match[2]
                )
                return f"const {match[1].replace(' as ', ': ')} = strictly({self.load(target)});"

            source = path.read_text(encoding="utf-8-sig")
            body, exports = _EXPORT.sub("", _IMPORT.sub(link, source)), ", ".join(_EXPORT.findall(source))
            code = f'{variable} = (() => {{ "use strict"; {body}\nreturn {{ {exports} }}; }})(); 0'
            self.run(f"{code}\n//# sourceURL={path.parent.name}/{path.name}", path.name)
        return self._modules[path]


# Comme dans un navigateur, importer un nom qui n’est pas exporté est une erreur.
_STRICTLY = """var modules = {}, strictly = (module) => new Proxy(module, { get(exports, name) {
  if (name in exports) return exports[name];
  throw new Error(`« ${name} » n’est pas exporté`);
} }); 0"""


@cache
def _machine() -> tuple[MiniRacer, dict[Path, str]]:
    """Le contexte V8 de ce processus, et les modules qu’il a chargés."""
    if not _STARTS:
        raise ValueError("V8, qui dessine les explorateurs, ne démarre pas : lève la limite « ulimit -v »")
    racer = MiniRacer()
    atexit.register(racer.close)
    racer.eval(_STRICTLY)
    return racer, {}
