"""Un même résumé pour le terminal et le notebook, et la barre de progression."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from tqdm import tqdm

PROGRESS_DELAY = 2.0


class Summary(NamedTuple):
    """Un titre, un tableau dont la première ligne est l’en-tête, et une note."""

    title: str
    rows: Sequence[Sequence[str]]
    note: str

    def text(self) -> str:
        """Aligne les nombres à droite et laisse la dernière colonne, du texte, à gauche."""
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = ["  ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in self.rows]
        return "\n".join([self.title, *lines, self.note])

    def html(self) -> str:
        """Écrit un tableau sans style. Chaque `$` est isolé, sans quoi Jupyter y verrait une formule."""

        def cells(row: Sequence[str], tag: str) -> str:
            return "".join(f"<{tag}>{escape(cell).replace('$', '<span>$</span>')}</{tag}>" for cell in row)

        body = "".join(f"<tr>{cells(row, 'td')}</tr>" for row in self.rows[1:])
        table = f"<table><thead><tr>{cells(self.rows[0], 'th')}</tr></thead><tbody>{body}</tbody></table>"
        content = cells([self.title], "p") + table + cells([self.note], "p")
        return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def progress(task: str, total: int | None = None) -> tqdm:
    """Ouvre une barre sur la sortie d’erreur ; elle n’apparaît que si le calcul dure."""
    layout = "{desc} : {n}/{total} |{bar}| reste {remaining}" if total else "{desc} : {n} en {elapsed}"
    return tqdm(desc=task, total=total, bar_format=layout, delay=PROGRESS_DELAY, leave=False, miniters=1)
