"""Lit la dernière ligne d’un bloc d’exercice : l’avis du correcteur, ou la clé d’une case de réponse."""

import json
from collections.abc import Mapping

from m11.site.model import Block


def result(block: Block, value: object, module: str) -> str:
    """Renvoie ce que la page en montrera, ou lève `ValueError`. Un avis est vrai si la réponse est juste."""
    if block.role == "key":
        if not (isinstance(value, Mapping) and {"exercise", "fields"} <= value.keys()):
            raise ValueError("la dernière ligne de ce bloc doit valoir la clé de l’exercice")
        if value.get("module") not in (None, module):
            advice = 'donne ses propres clés à ce module, avec check = Checker("ses-cles.toml")'
            raise ValueError(f"cette clé est celle de {value['module']} : {advice}")
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    if block.role == "starter":
        if value:
            raise ValueError("ce point de départ donne déjà la réponse")
        return ""
    if not value:
        raise ValueError(f"le correcteur refuse cette solution : {value}")
    return "" if hasattr(value, "_ipython_display_") else repr(value)  # un `Feedback` s’est déjà affiché
