"""Lire une colonne de nombres, où `1,250` peut valoir un peu plus de un ou un peu plus de mille."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from m11.api.reading.column import FEW_ROWS, Column
from m11.api.reading.doubts import Remedy
from m11.arrays import Array

Roles = set[tuple[str, bool]]  # Virgule ou point, et s’il est décimal ; sinon, il sépare les milliers.

_DECIMALS = {",": "La virgule est décimale", ".": "Le point est décimal"}


def proven_roles(column: Column) -> Roles:
    """Relève ce que prouvent les cellules qui ne se lisent que d’une façon, comme `2,5` ou `1,250.5`."""
    sure = {shape: marks for shape, marks in column.numbers.items() if len(marks) == 1}
    return {(mark, mark == decimal) for shape, decimal in sure.items() for mark in ",." if mark in shape}


def usual_roles(columns: Sequence[Column], separator: str) -> Roles:
    """Relève les usages d’un fichier. Séparé par des virgules, et sans virgule décimale, il est anglais."""
    roles = set().union(*map(proven_roles, columns))
    if separator == "," and (",", True) not in roles:
        roles.add((".", True))
        if any(c.count([s for s, marks in c.numbers.items() if marks == "."]) >= FEW_ROWS for c in columns):
            roles.add((",", False))
    return roles


def read_numbers(column: Column, decimal: str | None, usual: Roles) -> tuple[Array, Roles]:
    """Lit des nombres, et dit quel rôle y tient chaque signe. Comme dans le tableur, 12 % vaut 0,12."""
    percents = {shape for shape in column.numbers if "%" in shape}
    _check_alike(column, set(column.numbers) - percents - {"0"}, percents, "mêle pourcentages et nombres")
    for pair in combinations("€$£", 2):
        some, others = ({shape for shape in column.numbers if sign in shape} for sign in pair)
        _check_alike(column, some, others, "mêle deux monnaies")
    roles = _roles(column, decimal, usual)
    dropped = " '’€$£" + "".join(mark for mark, is_decimal in roles if not is_decimal)
    text = re.sub("(?m)^- €$", "0", column.text) if "- €" in column.numbers else column.text
    text = text.translate(str.maketrans("−–,", "--.", dropped)).replace("%", "e-2")
    values = np.fromstring(text, sep="\n", count=len(column.rows))
    if np.isinf(values).any():
        raise column.odd_cells(np.isinf(values), "contient un nombre démesuré {}. Corrige-le.")
    return values, roles


def _roles(column: Column, decimal: str | None, usual: Roles) -> Roles:
    """Tranche d’après la colonne, puis d’après `decimal`, puis d’après le reste du fichier."""
    roles = proven_roles(column)
    open_shapes = {s for s, marks in column.numbers.items() if len(marks) == 2 and set(s) & set(marks)}
    thousands = {mark for mark, is_decimal in roles if not is_decimal}
    # Un signe égaré ne doit rien multiplier par mille : il ne tranche pas, il est signalé.
    if (open_shapes and not thousands) or any((mark, True) in roles for mark in thousands):
        commas, points = (
            {s for s, marks in column.numbers.items() if marks == mark or (s in open_shapes and mark in s)}
            for mark in ",."
        )
        _check_alike(column, points, commas, "mêle deux façons d’écrire les décimales")
    if decimal in thousands:
        grouped = {shape for shape, marks in column.numbers.items() if len(marks) == 1 and decimal in shape}
        _check_alike(column, grouped, open_shapes, "mêle des milliers et des décimales")
    for mark, other in (",.", ".,"):
        shapes = {shape for shape in open_shapes if mark in shape}
        if shapes and mark not in dict(roles):
            possible = {(mark, mark == decimal)} if decimal else {role for role in usual if role[0] == mark}
            if len(possible) != 1:
                found = "contient un nombre ambigu {}. Des décimales, ou des milliers ?"
                choices = [Remedy(_DECIMALS[choice], {"decimal": choice}) for choice in (mark, other)]
                raise column.refusal(column.where(shapes), found, choices)
            roles |= possible
    return roles


def _check_alike(column: Column, some: set[str], others: set[str], mixture: str) -> None:
    """Refuse deux écritures dans une même colonne, en citant la plus rare."""
    if some and others:
        odd = min(some, others, key=column.count)
        raise column.odd_cells(column.where(odd), mixture + " {}. Écris-les tous de la même façon.")
