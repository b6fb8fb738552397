"""Juge une réponse, tapée à la française ou calculée en Python."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from m11.arrays import Array

Status = Literal["untried", "unreadable", "wrong", "right"]
_OPENINGS = {
    "untried": "… Pas encore tenté.",
    "unreadable": "? Illisible.",
    "wrong": "✗ Pas encore.",
    "right": "✓ Juste !",
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """L’avis du correcteur ; un carnet l’affiche en toutes lettres.

    Attributes:
        number: Le numéro de l’exercice.
        status: `"untried"` (pas tenté), `"unreadable"` (illisible), `"wrong"` (faux) ou `"right"` (juste).
        hint: De quoi avancer, sans la réponse.
    """

    number: int
    status: Status
    hint: str = ""

    def __repr__(self) -> str:
        return f"Exercice {self.number} {_OPENINGS[self.status]} {self.hint}".strip()


def check(number: int, answer: object = ...) -> Feedback:
    """Corrige ta réponse à un exercice, et te donne un indice si elle est fausse.

    Args:
        number: Le numéro de l’exercice, de 1 à 6.
        answer: Un nombre, une liste de nombres, ou un texte comme `"0,25"` ou `"1 ; 2"`.
            `...` et `None` veulent dire que tu n’as pas encore essayé.

    Raises:
        ValueError: Si l’exercice n’existe pas.

    Examples:
        >>> import m11
        >>> m11.exercises.check(1, ...).status
        'untried'
        >>> m11.exercises.check(1, "0,5").hint
        'C’est la prévision λΔc, vraie au premier ordre. On demande la hausse exacte.'
    """
    from m11.exercises.questions import NUMBERS, question

    if not isinstance(number, int | np.integer) or number not in NUMBERS:
        raise ValueError(f"L’exercice {number!r} n’existe pas : ils vont de {NUMBERS[0]} à {NUMBERS[-1]}.")
    if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
        return Feedback(number, "untried", "Remplace les points de suspension par ta réponse.")
    asked, values = question(number), _read(answer)
    if values is None or values.size != len(asked.expected):
        wanted = "un nombre" if len(asked.expected) == 1 else f"une liste de {len(asked.expected)} nombres"
        return Feedback(number, "unreadable", f"On attend {wanted}.")

    def matches(reference: tuple[float, ...]) -> bool:
        return bool((np.abs(values - reference) <= asked.tolerance).all())

    if matches(asked.expected):
        return Feedback(number, "right")
    return Feedback(
        number, "wrong", next((why for wrong, why in asked.mistakes if matches(wrong)), asked.hint)
    )


def _read(answer: object) -> Array | None:
    if isinstance(answer, str):
        answer = re.sub(r"\s|%", "", answer).replace("−", "-").replace("–", "-").replace(",", ".").split(";")
    try:
        values = np.asarray(answer, dtype=float).ravel()
    except (TypeError, ValueError):
        return None
    return values if np.isfinite(values).all() else None
