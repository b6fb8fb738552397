"""Juge une réponse d’après les clés d’un module, et confronte ces clés au calcul des corrigés."""

import tomllib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from m11.exercises import reading
from m11.exercises.keys import Key
from m11.exercises.reading import WORDING


@dataclass(frozen=True)
class Feedback:
    """L’avis du correcteur. Il est vrai si la réponse est juste.

    Attributes:
        number: Le numéro de l’exercice.
        status: `"untried"` (pas tenté), `"unreadable"` (illisible), `"wrong"` (faux) ou `"right"` (juste).
        hint: De quoi avancer, sans la réponse.
    """

    number: int
    status: Literal["untried", "unreadable", "wrong", "right"]
    hint: str = field(default="", repr=False)

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"Exercice {self.number} {WORDING['openings'][self.status]} {self.hint}".strip()

    def _ipython_display_(self) -> None:
        """En fin de cellule, un carnet ne répète pas l’avis, que le correcteur a déjà affiché."""


class Checker:
    """Le correcteur d’un autre module : `check = Checker("ses-cles.toml")` s’appelle comme `check`."""

    def __init__(self, file: str | Path) -> None:
        table = tomllib.loads(Path(file).read_text(encoding="utf-8-sig"))
        self._file, self._module = Path(file).name, table.get("module")
        self.keys = {int(number): Key(**entry) for number, entry in table["exercises"].items()}

    def __call__(self, number: int, answer: object = ..., *more: object) -> Feedback:
        feedback = _judge(number, self._key(number), (answer, *more) if more else answer)
        print(feedback)
        return feedback

    def verified(self, number: int, answer: ArrayLike, **mistakes: ArrayLike) -> dict[str, object]:
        """Renvoie la case de réponse si le corrigé retrouve toute la clé, au quart de sa tolérance près."""
        key, where = self._key(number), f"{self._file}, exercice {number}"
        if names := ", ".join(sorted(mistakes.keys() ^ key.mistakes.keys())):
            raise ValueError(f"{where} : la page et la clé doivent toutes deux donner {names}")
        if len(key.fields) != len(key.answer):
            raise ValueError(f"{where} : la clé doit nommer une case par valeur")
        expected = {"answer": {"values": key.answer, "tolerance": key.tolerance}, **key.mistakes}
        for name, computed in {"answer": answer, **mistakes}.items():
            values, stored = np.ravel(computed), expected[name]["values"]
            if len(values) != len(stored) or not all(abs(values - stored) <= expected[name]["tolerance"] / 4):
                raise ValueError(f"{where}, {name} : la clé attend {stored}, calculé {values.tolist()}")
        return {**asdict(key), **WORDING, "exercise": number, "module": self._module}

    def _key(self, number: int) -> Key:
        if not isinstance(number, int | np.integer) or number not in self.keys:
            first, last = min(self.keys), max(self.keys)
            raise ValueError(f"L’exercice {number!r} n’existe pas : ils vont de {first} à {last}.")
        return self.keys[number]


M11 = Checker(Path(__file__).with_name("keys.toml"))


def check(number: int, answer: object = ..., *more: object) -> Feedback:
    """Corrige ta réponse à un exercice de M11, et affiche son avis, avec un indice si elle est fausse.

    Args:
        number: Le numéro de l’exercice.
        answer: Un nombre, une liste de nombres, ou un texte comme `"C = 0,25"` ou `"1 ; 2"`.
            `...` et `None` veulent dire que tu n’as pas encore essayé.
        *more: La suite de la liste, si tu l’écris sans crochets.

    Raises:
        ValueError: Si l’exercice n’existe pas.

    Examples:
        >>> import m11
        >>> m11.exercises.check(1, "3/4").status
        Exercice 1 ✗ Pas encore. Exprime le maximum en fonction de c, puis fais la différence.
        'wrong'
    """
    return M11(number, answer, *more)


def _judge(number: int, key: Key, given: object) -> Feedback:
    count = len(key.fields)
    wanted = "un nombre" if count == 1 else f"{count} nombres ({' ; '.join(key.fields)})"
    parts = reading.split(given, several=count > 1)
    if "" in parts:
        return Feedback(number, "untried", f"Remplace les points de suspension par {wanted}.")
    values = np.array([reading.number(part) for part in parts])
    for part, value in zip(parts, values, strict=True):
        if not np.isfinite(value):
            return Feedback(number, "unreadable", WORDING["replies"]["no_number"].format(part[:40]))
    if len(parts) != count:
        typed = given if isinstance(given, tuple | list) else ()
        if count < len(typed) <= 2 * count and all(isinstance(part, int) for part in typed):
            wanted += ". En Python, la virgule sépare deux nombres : écris 1.5, pas 1,5"
        return Feedback(number, "unreadable", f"On attend {wanted}.")
    hint = key.diagnose(values)
    return Feedback(number, "right") if hint is None else Feedback(number, "wrong", hint)
