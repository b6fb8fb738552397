"""Le processus qui exécute les tâches d’un `Pool`, chacune dans un enfant qu’il sait arrêter.

Il importe une seule fois les grosses bibliothèques. Sous Linux, chaque enfant en hérite par `fork`.
"""

import gc
import logging
import multiprocessing
import os
import pickle
import sys
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import psutil

from m11.french import number
from m11.site.model import Fault
from m11.site.run.pool import Job, kill_tree

_CONTEXT = (
    multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")
)
_MAX_CHILDREN = 8


@dataclass
class _Child:
    key: str
    job: Job
    process: BaseProcess
    line: int = 0
    since: float = field(default_factory=time.monotonic)


def _work(job: Job, folder: str, parent: Connection) -> None:
    os.chdir(folder)
    gc.enable()
    parent.send(pickle.dumps(job.function(parent.send, *job.arguments)))


def _preload(name: str) -> None:
    # Un import qui échoue ou qui avertit sera refait par la page, qui en rendra compte avec sa ligne.
    with suppress(Exception), warnings.catch_warnings(action="error"):
        import_module(name)


def usable_cores() -> int:
    """Les cœurs permis à ce processus, qui peuvent être moins nombreux que ceux de la machine."""
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def _outcomes(jobs: Mapping[str, Job], folder: str, owner: psutil.Process) -> Iterator[tuple[str, bytes]]:
    waiting, running = list(jobs.items()), dict[Connection, _Child]()
    while waiting or running:
        while waiting and len(running) < min(usable_cores(), _MAX_CHILDREN):
            key, job = waiting.pop(0)
            for name in job.imports if sys.platform == "linux" else ():
                _preload(name)
            gc.freeze()
            ours, theirs = _CONTEXT.Pipe(duplex=False)
            running[ours] = _Child(key, job, _CONTEXT.Process(target=_work, args=(job, folder, theirs)))
            running[ours].process.start()
            theirs.close()
        wait(list(running), timeout=0.1)
        if psutil.Process().parent() != owner:
            return
        for pipe, child in list(running.items()):
            if outcome := _poll(pipe, child):
                kill_tree(child.process.pid)
                running.pop(pipe).process.join()
                pipe.close()
                yield child.key, outcome


def _poll(pipe: Connection, child: _Child) -> bytes | None:
    """Lit les nouvelles d’un enfant : la ligne qu’il aborde, ou son résultat."""
    try:
        while pipe.poll():
            if isinstance(message := pipe.recv(), bytes):
                return message
            child.line, child.since = message, time.monotonic()
    except (EOFError, OSError):
        return pickle.dumps(Fault(child.line, "Python s’est arrêté net pendant ce calcul"))
    # Le délai court à partir du premier bloc : sans `fork`, les imports le précèdent.
    if not child.line or time.monotonic() - child.since < child.job.timeout:
        return None
    reason = f"ce calcul dure plus de {number(child.job.timeout)} s, le délai que fixe le réglage timeout"
    return pickle.dumps(Fault(child.line, reason))


def _main(folder: str, owner: psutil.Process) -> None:
    gc.disable()  # il passerait une seconde à parcourir les objets que créent les imports
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # son avis sur le cache des polices
    # Le code d’une page ne doit ni lire les demandes, ni écrire parmi les réponses.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        with suppress(EOFError, BrokenPipeError):
            while True:
                for outcome in _outcomes(pickle.load(requests), folder, owner):
                    pickle.dump(outcome, replies)
                    replies.flush()
    finally:
        for child in psutil.Process().children():
            kill_tree(child.pid)
    os._exit(0)


if __name__ == "__main__":
    _main(sys.argv[1], psutil.Process().parent())
