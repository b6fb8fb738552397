"""Le format des carnets de Jupyter, identique d’une construction à l’autre."""

import json
from collections.abc import Iterable
from itertools import count
from typing import Any

Cell = dict[str, Any]
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def prose(markdown: str) -> Cell:
    """Une cellule de texte."""
    return {"cell_type": "markdown", "source": markdown}


def code(source: str, printed: str = "", value: str = "", figure: str = "") -> Cell:
    """Une cellule de code, avec ce qu’elle a affiché, la valeur de sa dernière ligne et sa figure en HTML."""
    outputs: list[Cell] = [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
    for kind, content in (("text/plain", value), ("text/html", figure)):
        if content:
            outputs.append({"output_type": "display_data", "metadata": {}, "data": {kind: content}})
    return {"cell_type": "code", "source": source, "outputs": outputs}


def write(cells: Iterable[Cell], *, executed: bool = False) -> str:
    """Renvoie le texte d’un fichier `.ipynb`."""
    written, turns = [], count(1)
    for rank, cell in enumerate(cells):
        if cell["cell_type"] == "code":
            cell["execution_count"] = next(turns) if executed else None
        lines = cell["source"].splitlines(keepends=True)
        written.append({**cell, "id": f"cell-{rank}", "metadata": {}, "source": lines})
    notebook = {"cells": written, "metadata": {"kernelspec": _KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n"
