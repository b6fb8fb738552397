"""Les six questions chiffrées. Chaque réponse attendue, et chaque erreur classique, est calculée."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from m11.arrays import Array
from m11.exercises import solutions


@dataclass(frozen=True)
class Question:
    """Une question : une valeur attendue par champ, et un indice par erreur classique."""

    number: int
    prompt: str
    fields: tuple[str, ...]
    expected: tuple[float, ...]
    tolerance: float
    hint: str
    mistakes: tuple[tuple[tuple[float, ...], str], ...]


def _question(
    number: int,
    prompt: str,
    fields: tuple[str, ...],
    expected: ArrayLike,
    tolerance: float,
    hint: str,
    *mistakes: tuple[ArrayLike, str],
) -> Question:
    def plain(values: ArrayLike) -> tuple[float, ...]:
        return tuple(np.ravel(values).astype(float).round(8).tolist())

    known = tuple((plain(values), why) for values, why in mistakes)
    return Question(number, prompt, fields, plain(expected), tolerance, hint, known)


def _price() -> Question:
    (before, multiplier), (after, _) = solutions.best_product(10), solutions.best_product(10.1)
    return _question(
        1,
        "De combien le maximum augmente-t-il exactement ? Donne quatre décimales.",
        ("Hausse",),
        after - before,
        5e-5,
        "Exprime le maximum en fonction de c, puis fais la différence.",
        (multiplier * 0.1, "C’est la prévision λΔc, vraie au premier ordre. On demande la hausse exacte."),
        (-multiplier * 0.1, "Avec f + λ(g − c), λ est négatif et la prévision est −λΔc : le maximum monte."),
        (before - after, "Le signe est à revoir : avec un budget plus grand, le maximum monte."),
        (after, "C’est le nouveau maximum. Retire-lui l’ancien."),
    )


def _zeros() -> Question:
    zeros, from_truth, count = solutions.zero_counts()
    return _question(
        2,
        "Combien de poids sont nuls, pour chaque λ ?",
        tuple(f"λ = {penalty:g}".replace(".", ",") for penalty in solutions.PENALTIES),
        zeros,
        0,
        "Compare chaque |z| au seuil λ.",
        (count - zeros, "Tu as compté les poids non nuls."),
        (from_truth, "Tu as seuillé les vrais poids. Le Lasso ne voit que leurs estimations z."),
    )


def _copies() -> Question:
    (original, copy), (_, shared) = solutions.copy_split(1), solutions.copy_split(0)
    return _question(
        3,
        "Quel poids L₁ donne-t-elle à la copie ? Donne deux décimales.",
        ("Poids",),
        copy,
        6e-3,
        "La copie est la dernière colonne. Standardise, et garde C = 0,04.",
        (0, "On lit souvent que L₁ ne garde qu’une copie. Lance le calcul : ici, ce n’est pas le cas."),
        (original, "C’est le poids de l’original. La copie est la dernière colonne."),
        (shared, "C’est le poids sous L₂. Pour L₁, prends l1_ratio=1."),
    )


def _support() -> Question:
    outside, on_margin, inside = solutions.svm_kinds()
    return _question(
        4,
        "Combien y a-t-il de vecteurs de support ?",
        ("Nombre",),
        on_margin + inside,
        0,
        "Prends les 2 000 premières lignes de Z_train et ses quatre premières colonnes.",
        (on_margin, "Ce sont les seuls points posés sur la marge. Ceux qui l’enfreignent comptent aussi."),
        (inside, "Ce sont les points où α = C. Ajoute ceux qui sont posés sur la marge."),
        (outside, "Ce sont les points où α = 0 : tous les autres sont les vecteurs de support."),
    )


def decay(shrinkage: Array | None = None) -> Question:
    """Pose la question 5. Le corrigé lui passe son résultat, pour ne pas refaire l’entraînement."""
    with_l2, with_decay = 100 * (solutions.adam_shrinkage() if shrinkage is None else shrinkage)
    return _question(
        5,
        "Sous Adam + L₂, quel pourcentage perd le poids le plus rétréci ? Arrondis à l’unité.",
        ("Baisse, en %",),
        with_l2.max(),
        0.6,
        "Compare chaque poids à celui d’Adam sans régularisation, biais mis à part.",
        (with_l2[1], "C’est la baisse de depuis_dernier, que sa grande échelle protège."),
        (with_l2.max() / 100, "Tu donnes une fraction, ou une baisse sous AdamW. On attend un pourcentage."),
        (with_decay.max(), "C’est la plus forte baisse sous AdamW. Regarde Adam + L₂."),
        (100 - with_l2.max(), "C’est la part qui reste du poids, pas celle qu’il perd."),
        (-with_l2.max(), "Une baisse se compte ici positivement."),
    )


def _exit() -> Question:
    enters, leaves, returns = solutions.first_to_leave()
    return _question(
        6,
        "À quel C une feature quitte-t-elle le modèle pour la première fois ? Donne trois décimales.",
        ("C",),
        leaves,
        6e-4,
        "Parcours events() et cherche le premier événement où enters est faux.",
        (enters, "C’est le C où cette feature entre. Suis-la plus loin."),
        (returns, "C’est le C où elle revient. Elle est sortie avant."),
    )


_BUILDERS: tuple[Callable[[], Question], ...] = (_price, _zeros, _copies, _support, decay, _exit)
NUMBERS = range(1, len(_BUILDERS) + 1)


@cache
def question(number: int) -> Question:
    """Calcule la question de l’exercice `number`."""
    return _BUILDERS[number - 1]()
