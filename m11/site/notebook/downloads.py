"""Tire de la source les deux carnets à télécharger : celui à compléter et son corrigé."""

import ast
import re
from typing import Any

import nbformat

from m11.site import markers, numbers

_SOLUTION = re.compile(r"# <solution>\n(.*?)\n# </solution>", re.DOTALL)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def blank(code: str) -> str:
    """Remplace chaque solution par un blanc, au nom de la dernière variable qu’elle définit.

    Une solution mal délimitée, ou qui ne finit pas par une affectation, reste telle quelle.
    """

    def hole(match: re.Match[str]) -> str:
        last = ast.parse(match[1]).body[-1]
        return f"{ast.unparse(last.targets[0])} = ...  # À toi" if isinstance(last, ast.Assign) else match[0]

    return _SOLUTION.sub(hole, code)


def solved(code: str) -> str:
    """Retire les balises qui entourent les solutions."""
    return _SOLUTION.sub(r"\1", code)


def write(cells: list[Any], *, with_solutions: bool) -> str:
    """Renvoie un carnet sans sorties, identique d’une construction à l’autre."""
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": _KERNEL})
    for rank, cell in enumerate(cells):
        if cell.cell_type == "code":
            code = solved(cell.source) if with_solutions else blank(cell.source)
            notebook.cells.append(nbformat.v4.new_code_cell(code, id=f"cell-{rank}"))
        elif "site" not in cell.metadata.get("tags", []):
            notebook.cells.append(nbformat.v4.new_markdown_cell(_portable(cell.source), id=f"cell-{rank}"))
    return nbformat.writes(notebook) + "\n"


def _portable(markdown: str) -> str:
    """Retire ce que seul le site comprend : identifiants de titres, marques, liens entre pages."""
    markdown = re.sub(r" *\{#[\w-]+\}", "", markdown)
    markdown = re.sub(r"\[([^]]+)\]\((?!https?:)[^)]*\)", r"\1", markdown)
    return re.sub(markers.MARKER, lambda mark: numbers.as_text(mark[1].split(" : ")[0].strip()), markdown)
