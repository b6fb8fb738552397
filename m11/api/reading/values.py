"""Des nombres ou des catégories ? Ce qu’une colonne contient, ou une erreur qui dit où regarder."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from m11.api.reading import cells
from m11.api.reading.column import FEW_ROWS, Column, each
from m11.api.reading.doubts import Remedy, TableError
from m11.api.wording import some

MAX_CATEGORIES = 50
_COUNTLESS = 1000  # Au-delà, ranger tous les textes différents doublerait la mémoire pour rien.
_BLANK = "(vide)"
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|identifiant|matricule|num[ée]ro|code.postal|insee)(?:$|[\W_])|^n°"
    r"|^(?:index|num|d[ée]partement)$)|[a-z]I[dD]$"
)


class Coding(NamedTuple):
    """Comment une colonne est lue : ses catégories, ou aucune si ce sont des nombres."""

    levels: tuple[str, ...] = ()
    percent: bool = False


def guess_coding(column: Column, trusted: bool, categorical: bool) -> Coding:
    """Choisit entre nombres et catégories. Sauf si `trusted`, refuse ce qui n’est ni l’un ni l’autre."""
    if not (column.headed or trusted):
        found = "n’a pas d’en-tête, mais une valeur {}. Nomme-la, ou cherche un séparateur en trop."
        raise column.odd_cells(~column.where({""}), found, _keeping(column))
    whole = all(shape.isdigit() for shape in column.numbers)
    codes = whole and any(map(cells.CODE.fullmatch, column.numbers))
    if len(column.numbers) == len(column.shapes) and not (codes or categorical):
        return Coding(percent="%" in column.text)
    if not trusted and len(column.shapes) > _COUNTLESS:
        raise _identifier(column, f"plus de {_COUNTLESS}")
    if not (trusted or codes):
        _check_categories(column)
    levels = tuple(sorted({_level(cell) for cell in set(each(column.text))}))
    if not trusted and len(levels) <= MAX_CATEGORIES:
        _check_spellings(column, levels)
    return Coding(levels)


def check_like(column: Column, coding: Coding) -> None:
    """Vérifie qu’une colonne de nombres est écrite comme dans le premier fichier."""
    if texts := column.shapes.keys() - column.numbers.keys():
        raise column.odd_cells(column.where(texts), "contient du texte {}. Il y faut un nombre.")
    if odd := {shape for shape in column.shapes if shape != "0" and ("%" in shape) != coding.percent}:
        here, there = ("nombre sans %", "avec") if coding.percent else ("pourcentage", "sans")
        found = f"contient un {here} {{}}. Écris-le {there} ce signe, comme dans le premier fichier."
        raise column.odd_cells(column.where(odd), found)


def read_categories(column: Column, levels: tuple[str, ...]) -> np.ndarray:
    """Donne le rang de la catégorie de chaque cellule."""
    ranks = {level: rank for rank, level in enumerate(levels)}
    known = {cell: ranks.get(_level(cell), -1) for cell in set(each(column.text))}
    values = np.fromiter(map(known.__getitem__, each(column.text)), np.int32, len(column.rows))
    if values.min() < 0:
        found = f"contient une catégorie inconnue {{}}. Le premier fichier ne connaît que {some(levels, 10)}."
        raise column.odd_cells(values < 0, found)
    return values


def gap_refusal(column: Column, advice: str = "") -> TableError:
    """Signale des valeurs manquantes. Avec `advice`, écarter leurs lignes a déjà été essayé."""
    gaps, remedies = column.where(column.gaps), []
    if _is_ticked(column):
        remedies.append(Remedy("Le vide veut dire « non »", {"keep": [column.name]}))
    elif not advice and 2 * gaps.sum() <= len(gaps):
        remedies.append(Remedy("Écarter les lignes incomplètes", {"skip_incomplete": True}))
    return column.refusal(gaps, "n’a pas de valeur {}. " + (advice or "Complète-la."), remedies)


def with_blanks_named(column: Column, coding: Coding | None) -> Column:
    """Dans une colonne de cases cochées ou vides, fait du vide une catégorie."""
    ticked = _BLANK in coding.levels if coding else _is_ticked(column)
    return replace(column, text=re.sub(r"(?m)^\n", _BLANK + "\n", column.text)) if ticked else column


def check_levels(column: Column, levels: tuple[str, ...]) -> None:
    """Refuse des catégories trop nombreuses pour qu’une nouvelle ligne y retrouve la sienne."""
    count, distinct = len(column.rows), len(levels)
    scattered = distinct > MAX_CATEGORIES or (count >= FEW_ROWS and 2 * distinct > count)
    if scattered or (distinct == count and _IDENTIFIER.search(column.name)):
        raise _identifier(column, distinct)


def check_quantities(column: Column, values: np.ndarray) -> None:
    """Refuse un identifiant : muet sur une nouvelle ligne, il peut trahir l’ordre du fichier."""
    count, span, named = len(values), np.ptp(values), _IDENTIFIER.search(column.name)
    if not (named or span + 1 >= count >= FEW_ROWS) or (values % 1).any():
        return
    distinct = len(np.unique(values))
    # Des mesures aussi serrées se répéteraient. Un compteur le reste, même mélangé ou amputé.
    dense = span + 1 == count or count**2 > 20 * span or np.median(abs(np.diff(values))) == 1
    if (named and distinct > 2) or (dense and distinct == count >= FEW_ROWS):
        raise _identifier(column, distinct, _keeping(column))


def _identifier(column: Column, distinct: int | str, *remedies: Remedy) -> TableError:
    found = f"ressemble à un identifiant ou à un code, avec {distinct} valeurs différentes {{}}."
    if zeros := set(filter(cells.CODE.fullmatch, column.numbers)):
        found += f" Elle a un zéro de tête à la ligne {column.rows[column.where(zeros)][0]}."
    return column.odd_cells(np.ones(len(column.rows), bool), found, _as_categories(column), *remedies)


def _check_categories(column: Column) -> None:
    """Refuse des textes qui ne sont sans doute pas des catégories."""
    texts = column.shapes.keys() - column.numbers.keys()
    if odd := set(filter(cells.DATE.fullmatch, texts)):
        found = "une date ou une heure {}. Remplace-la par un nombre, comme une durée en jours."
    elif column.count(texts) <= column.count(column.numbers):
        odd, found = texts, "du texte parmi des nombres {}. Corrige la cellule."
    elif column.numbers:
        odd, found = set(column.numbers), "un nombre parmi du texte {}. Corrige la cellule."
    elif all(map(cells.MEASURE.fullmatch, texts)):
        odd, found = texts, "un nombre suivi d’une unité {}. Laisse l’unité dans l’en-tête."
    else:
        return
    raise column.odd_cells(column.where(odd), f"contient {found}", _as_categories(column))


def _check_spellings(column: Column, levels: tuple[str, ...]) -> None:
    """Refuse deux catégories qui ne sont sans doute que deux façons de taper le même mot."""
    seen: dict[str, int] = {}
    for rank, level in enumerate(levels):
        if (twin := seen.setdefault(cells.plainly(level), rank)) != rank:
            ranks = read_categories(column, levels)
            odd = min(ranks == rank, ranks == twin, key=np.count_nonzero)
            found = "écrit une même catégorie de deux façons {}. Tape-la partout de la même manière."
            raise column.odd_cells(odd, found, _as_categories(column))


def _keeping(column: Column) -> Remedy:
    return Remedy("Garder cette colonne telle quelle", {"keep": [column.name]})


def _as_categories(column: Column) -> Remedy:
    return Remedy("Lire comme des catégories", {"categories": [column.name]})


def _is_ticked(column: Column) -> bool:
    return column.gaps == {""} and len(column.shapes) <= 3 and len(set(each(column.text.lower()))) == 2


def _level(cell: str) -> str:
    return cell.lower().rstrip(".") or cell
