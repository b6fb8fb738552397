"""Le HTML déjà prêt voyage dans le Markdown sous forme d’îlots, que Markdown ne peut pas abîmer."""

from base64 import b64decode, b64encode
from collections.abc import Callable

_SHORE = "\ue011"


def island(html: str) -> str:
    """Renvoie le texte qui tient la place de `html`, s’il n’est pas vide."""
    return _SHORE + b64encode(html.encode()).decode() + _SHORE if html else ""


def replace(markdown: str, function: Callable[[str], str]) -> str:
    """Remplace chaque îlot par ce que `function` fait de son HTML."""
    pieces = markdown.split(_SHORE)
    pieces[1::2] = [function(b64decode(piece).decode()) for piece in pieces[1::2]]
    return "".join(pieces)
