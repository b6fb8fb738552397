"""Exécute des tâches à l’écart, sur tous les cœurs : rien n’y dépend de la machine ni d’une autre tâche."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from m11.site.model import Fault

Step = Callable[[int], None]
"""Une tâche annonce ainsi la ligne qu’elle aborde ; son délai repart de zéro."""

_HERE = Path(__file__).parent
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_FIXED = {
    # Un seul fil : l’ordre des sommes, donc les derniers chiffres, en dépend.
    **dict.fromkeys(_THREADS, "1"),
    "MATPLOTLIBRC": str(_HERE / "matplotlibrc"),
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONOPTIMIZE": "",
    "PYTHONUTF8": "1",
    "PYTHONWARNINGS": "",
    "TQDM_DISABLE": "1",
}


@dataclass(frozen=True)
class Job:
    """L’appel `function(step, *arguments)` ; `imports` nomme les modules à charger d’avance."""

    function: Callable[..., object]
    arguments: tuple[object, ...]
    imports: tuple[str, ...]
    timeout: float


class Pool:
    """Fait tourner des tâches depuis le dossier `folder`, dont elles peuvent importer les modules."""

    def __init__(self, folder: Path) -> None:
        entries = [*filter(None, sys.path), str(_HERE.parents[2]), str(folder)]
        path = os.pathsep.join(str(Path(entry).absolute()) for entry in entries)
        self._supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", "m11.site.run.supervisor", str(folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=_HERE,  # matplotlib cherche d’abord ses réglages dans le dossier courant
            env={**os.environ, **_FIXED, "PYTHONPATH": path, "MKDOCS_CONFIG_DIR": str(folder)},
            start_new_session=True,  # Ctrl-C n’atteint que nous, qui l’arrêtons proprement
        )
        self._courier = ThreadPoolExecutor(1)

    def submit(self, jobs: Mapping[str, Job]) -> dict[str, Future[object]]:
        """Lance les tâches dans l’ordre ; chaque résultat est la valeur de sa fonction, ou une `Fault`."""
        futures = {key: Future[object]() for key in jobs}
        self._courier.submit(self._exchange, dict(jobs), futures)
        return futures

    def close(self) -> None:
        """Arrête tout ce qui tourne encore."""
        with suppress(OSError), self._supervisor:
            kill_tree(self._supervisor.pid)
            self._courier.shutdown()

    def _exchange(self, jobs: dict[str, Job], futures: Mapping[str, Future[object]]) -> None:
        requests, replies = self._supervisor.stdin, self._supervisor.stdout
        assert requests and replies
        try:
            pickle.dump(jobs, requests)
            requests.flush()
            for _ in jobs:
                key, outcome = pickle.load(replies)
                futures[key].set_result(pickle.loads(outcome))
        except Exception as error:
            for future in (future for future in futures.values() if not future.done()):
                future.set_result(Fault(0, f"le processus de calcul ne répond plus ({error!r})"))


def kill_tree(pid: int | None) -> None:
    """Tue un processus et sa descendance."""
    # Sous Windows, un processus qui est en train de finir refuse l’accès.
    ending = suppress(psutil.NoSuchProcess, psutil.AccessDenied)
    with ending:
        process = psutil.Process(pid)
        with ending:
            process.suspend()  # sinon il pourrait créer un enfant entre les deux lignes qui suivent
        for member in [process, *process.children(recursive=True)]:
            with ending:
                member.kill()
