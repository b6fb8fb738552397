"""Ce qui arrête la lecture d’un fichier, et les options qui y remédient."""

import json
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

Options = dict[str, Any]


class Remedy(NamedTuple):
    """Des options de `read_table`, et ce qu’elles font."""

    label: str
    options: Options


class Doubt(NamedTuple):
    """Ce qu’il faudrait deviner, dit sans un mot de Python. Le premier remède est celui que l’on propose."""

    text: str
    column: str | None = None
    rows: Sequence[int] = ()
    remedies: Sequence[Remedy] = ()

    def __str__(self) -> str:
        ways = (f"    {label} : {written(options)}" for label, options in self.remedies)
        return "\n".join([self.text, *ways])


class TableError(ValueError):
    """Un fichier que `read_table` ne lit pas sans deviner ; le message dit tout ce qui l’arrête.

    Attributes:
        doubts: Chaque obstacle, avec son texte (`text`), sa colonne (`column`), ses lignes (`rows`) et
            ses remèdes (`remedies`). Un remède a un libellé (`label`) et des `options` à ajouter.
        options: Toutes les options d’un appel qui lit le fichier, ou `None` s’il faut le corriger.
        column: La colonne du premier obstacle, s’il en a une.
        rows: Ses lignes, numérotées comme dans le tableur.
    """

    def __init__(self, message: str, doubts: Sequence[Doubt] = (), options: Options | None = None) -> None:
        super().__init__(message)
        self.doubts, self.options = tuple(doubts) or (Doubt(message),), options
        self.column, self.rows = self.doubts[0].column, tuple(self.doubts[0].rows)


def written(options: Options, *arguments: str) -> str:
    """Écrit des arguments et des options comme dans un appel."""

    def literal(value: object) -> str:
        return "True" if value is True else json.dumps(value, ensure_ascii=False)

    named = (f"{name}={literal(value)}" for name, value in options.items() if value)
    return ", ".join([*map(literal, arguments), *named])


def merged(options: Options, additions: Iterable[Options]) -> Options:
    """Ajoute des options à d’autres : les listes s’allongent, le reste est remplacé."""
    options = dict(options)
    for name, value in chain.from_iterable(addition.items() for addition in additions):
        if isinstance(value, list):
            value = list(dict.fromkeys(options.get(name, []) + value))
        options[name] = value
    return options


def ignoring(column: str) -> Remedy:
    return Remedy("Écarter cette colonne", {"ignore": [column]})


def skipping(rows: Collection[int], most: int = 20) -> list[Remedy]:
    """Propose d’écarter des lignes, si elles sont assez peu pour être citées."""
    label = "Écarter ces lignes" if len(rows) > 1 else "Écarter cette ligne"
    return [Remedy(label, {"skip_rows": list(map(int, rows))})] if len(rows) <= most else []


def place(rows: Sequence[int]) -> str:
    """Cite la première ligne, et compte les autres."""
    return f"à la ligne {rows[0]}" + (f" ; {len(rows)} lignes en tout" if len(rows) > 1 else "")
