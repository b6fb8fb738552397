"""Deuxième étape : les nœuds donnent des valeurs, calculées à l’écart par markdown-exec."""

import re
from collections.abc import Iterable
from importlib import import_module

from m11.site.model import Document, Fault, Settings, Values
from m11.site.run.pool import Job, Step

# Les bibliothèques lentes à importer. Le reste se recharge à chaque page, et suit donc ses modifications.
_HEAVY_IMPORT = re.compile(r"(?m)^\s*(?:from|import) ((?:numpy|scipy|sklearn|matplotlib|pandas)\b[\w.]*)")
_FOR_FIGURES = ["m11.site.run.pictures", "matplotlib.backends.backend_svg"]
_EXECUTOR = "m11.site.run.page"


def job(document: Document, settings: Settings) -> Job | None:
    """Décrit l’exécution d’une page, si elle a du code ou des marques."""
    if not document.blocks and not document.markers:
        return None
    imports = [_EXECUTOR, "numpy.random"]
    for block in document.blocks:
        imports += _HEAVY_IMPORT.findall(block.code)
        imports += _FOR_FIGURES if block.figure else []
    return Job(_execute, (document, settings), tuple(dict.fromkeys(imports)), settings.timeout)


def warm_up(imports: Iterable[str]) -> Job:
    """Une tâche qui ne fait rien, sinon charger des modules pour les suivantes."""
    return Job(id, (), (_EXECUTOR, *imports, *_FOR_FIGURES), Settings.timeout)


def values(outcome: object) -> Values:
    """Interprète ce qu’a rendu la tâche d’une page."""
    if isinstance(outcome, Fault):
        return Values(faults=(outcome,))
    assert isinstance(outcome, Values)
    return outcome


def _execute(step: Step, document: Document, settings: Settings) -> object:
    return import_module(_EXECUTOR).execute(step, document, settings)
