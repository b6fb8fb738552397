"""Un même résumé pour le terminal et le notebook, et le compteur des longs calculs."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from time import monotonic

PROGRESS_DELAY = 2.0  # En secondes, entre deux affichages.
Rows = Sequence[Sequence[str]]


class Summarised(ABC):
    """Un résultat qui s’affiche en paragraphes et en tableaux, dont la première ligne est l’en-tête."""

    @abstractmethod
    def _summary(self) -> Sequence[str | Rows]: ...

    def __repr__(self) -> str:
        return "\n\n".join(p if isinstance(p, str) else _aligned(p) for p in self._summary() if p)

    def _repr_html_(self) -> str:
        parts = (_tagged([p], "p") if isinstance(p, str) else _table(p) for p in self._summary() if p)
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _aligned(rows: Rows) -> str:
    """Aligne les nombres à droite ; la dernière colonne, du texte de longueur quelconque, suit."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join([*map(str.rjust, row[:-1], widths), row[-1]]).rstrip() for row in rows)


def _table(rows: Rows) -> str:
    body = "".join(f"<tr>{_tagged(row, 'td')}</tr>" for row in rows[1:])
    return f"<table><thead><tr>{_tagged(rows[0], 'th')}</tr></thead><tbody>{body}</tbody></table>"


def _tagged(texts: Sequence[str], tag: str) -> str:
    """Chaque `$` est isolé, sans quoi Jupyter y verrait une formule."""
    safe = (escape(text).replace("$", "<span>$</span>").replace("\n", "<br>") for text in texts)
    return "".join(f"<{tag}>{text}</{tag}>" for text in safe)


@contextmanager
def progress(task: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Fournit la fonction à appeler à chaque étape ; si le calcul dure, leur compte va sur `stderr`."""
    steps, line, shown_at = 0, "", monotonic()

    def tick() -> None:
        nonlocal steps, line, shown_at
        steps += 1
        if monotonic() - shown_at >= PROGRESS_DELAY:
            line = f"{task} : {steps}/{total}" if total else f"{task} : {steps}"
            shown_at = monotonic()
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield tick
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
