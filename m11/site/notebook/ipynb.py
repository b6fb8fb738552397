"""Le format des carnets de Jupyter, identique d’une construction à l’autre."""

from collections.abc import Iterable
from itertools import count

import nbformat
from nbformat import v4

Cell = nbformat.NotebookNode
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def prose(markdown: str) -> Cell:
    """Une cellule de texte."""
    return v4.new_markdown_cell(markdown)


def code(source: str, printed: str = "", value: str = "", figure: str = "") -> Cell:
    """Une cellule de code, avec ce qu’elle a affiché, la valeur de sa dernière ligne et sa figure en HTML."""
    outputs = [v4.new_output("stream", text=printed)] if printed else []
    outputs += [v4.new_output("execute_result", {"text/plain": value})] if value else []
    outputs += [v4.new_output("display_data", {"text/html": figure})] if figure else []
    return v4.new_code_cell(source, outputs=outputs)


def write(cells: Iterable[Cell], *, executed: bool = False) -> str:
    """Renvoie le texte d’un fichier `.ipynb`."""
    notebook, turns = v4.new_notebook(metadata={"kernelspec": _KERNEL}), count(1)
    for rank, cell in enumerate(cells):
        cell.id = f"cell-{rank}"
        if executed and cell.cell_type == "code":
            cell.execution_count = next(turns)
        notebook.cells.append(cell)
    return v4.writes(notebook) + "\n"
