"""Un chemin de régularisation une fois calculé : ce qu’on y lit, et comment il s’affiche."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from m11.api.checking.matrix import check_result_size, read_new_rows
from m11.api.display import Rows, Summarised, progress
from m11.api.results import suspects, weights
from m11.api.results.threads import one_thread
from m11.api.wording import quote
from m11.arrays import Array
from m11.core.logistic.events import PathEvent, find_events
from m11.core.logistic.loss import blocks, sigmoid
from m11.core.logistic.problem import Problem
from m11.french import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_POINTS_SHOWN = 11


@dataclass(frozen=True, eq=False, repr=False)
class LogisticPath(Summarised):
    """Les solutions certifiées d’une régression logistique pénalisée, une par valeur de C.

    C’est le résultat de `logistic_path`. Il est figé, et ses tableaux sont en lecture seule.

    Attributes:
        Cs: Les valeurs de C, dans l’ordre où tu les as données.
        coefs: Les poids, une ligne par C, sur l’échelle standardisée si `standardize` est vrai.
            Un poids écarté vaut exactement 0.
        intercepts: Le biais pour chaque C, sur la même échelle.
        kkt_residuals: Le certificat de chaque point : le plus grand écart aux conditions KKT, pour
            l’objectif divisé par nC (perte moyenne). Il ne dépasse jamais 10⁻⁸.
        feature_names: Le nom des colonnes, ou x0, x1… si X n’en avait pas.
        classes: Les deux étiquettes : la négative, puis la positive, celle que le modèle prédit.

    Examples:
        >>> import m11
        >>> regions = m11.datasets.memory_regions()
        >>> X, y = regions.X_train, regions.y_train
        >>> path = m11.logistic_path(X, y, [0.04, 1], feature_names=regions.names)
        >>> list(path.selected(0))
        ['log_acces', 'depuis_dernier', 'pic_imminent']
        >>> first = path.events()[0]
        >>> first.feature, round(first.C, 6), first.enters
        ('log_acces', 0.001298, True)
        >>> path.predict_proba(regions.X_test).shape
        (2, 1500)
    """

    Cs: Array
    coefs: Array
    intercepts: Array
    kkt_residuals: Array
    feature_names: tuple[str, ...]
    classes: tuple[Any, Any]
    _problem: Problem = field(kw_only=True)
    _thetas: Array = field(kw_only=True)
    _named: bool = field(kw_only=True)

    def __post_init__(self) -> None:
        for array in (self.Cs, self.coefs, self.intercepts, self.kkt_residuals):
            array.setflags(write=False)

    def selected(self, index: int) -> dict[str, float]:
        """Donne les features gardées en un point du chemin et leurs poids, du plus fort au plus faible.

        Args:
            index: La place du point dans `Cs`.
        """
        return {self.feature_names[j]: float(self.coefs[index, j]) for j in weights.ranked(self.coefs[index])}

    def events(self) -> tuple[PathEvent, ...]:
        """Calcule les C exacts où une feature entre ou sort, de la première entrée au plus grand C.

        Le calcul suit le chemin lui-même et non la grille : il voit une feature qui sort et revient
        entre deux points. Avec `l1_ratio=0`, aucune feature n’est écartée et le résultat est vide.
        Si des colonnes redondantes laissent plusieurs solutions, il en suit une, qui peut différer de
        celle de `coefs`.

        Raises:
            ConvergenceError: Si un point intermédiaire ne peut pas être certifié.
        """
        return self._events

    @cached_property
    def _events(self) -> tuple[PathEvent, ...]:
        found = []
        with one_thread(), progress("Entrées et sorties") as tick:
            for event in find_events(self._problem, float(self.Cs.max()), self.feature_names):
                found.append(event)
                tick()
        return tuple(found)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Calcule la probabilité de la classe positive pour de nouvelles lignes, à chaque C.

        Args:
            X: Des lignes brutes, avec les colonnes de l’entraînement dans le même ordre.

        Returns:
            Un tableau avec une ligne par C et une colonne par ligne de X.

        Raises:
            ValueError: Si X est illisible, si ses colonnes diffèrent de celles de l’entraînement, ou si
                le résultat dépasse 100 millions de valeurs.
        """
        rows = read_new_rows(X, self.feature_names, self._named)
        check_result_size(len(self.Cs), len(rows), "lignes", "Prédis X par morceaux.")
        probabilities = np.empty((len(self.Cs), len(rows)))
        for block in blocks(len(rows)):
            probabilities[:, block] = sigmoid(self._problem.scores(self._thetas, rows[block]))
        return probabilities

    def original_units(self) -> tuple[Array, Array]:
        """Exprime le modèle dans les unités d’origine : le logit vaut `X @ coefs[k] + intercepts[k]`.

        Returns:
            Les poids, une ligne par C, puis les biais.

        Examples:
            >>> import m11
            >>> path = m11.logistic_path([[10], [20], [30], [40]], [0, 1, 0, 1], [100])
            >>> weights, intercepts = path.original_units()
            >>> weights.round(2).tolist()
            [[0.09]]
        """
        raw = self._problem.original_units(self._thetas)
        return raw[:, 1:], raw[:, 0]

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Trace chaque poids en fonction de C, comme `plot_path`.

        Args:
            ax: Le repère où dessiner. Sans lui, une figure de pyplot est créée.

        Returns:
            Le repère ; `ax.figure.savefig("chemin.png")` enregistre la figure.
        """
        from m11.api.results.plots import plot_path
        from m11.figures.path import C_LABEL

        ax = plot_path(self.Cs, self.coefs, self.feature_names, xlabel=C_LABEL, log=True, ax=ax)
        ax.set_ylabel(f"Poids en faveur de {quote(self.classes[1])}", parse_math=False)
        return ax

    def _summary(self) -> Sequence[str | Rows]:
        ratio, count = self._problem.l1_ratio, len(self.Cs)
        penalty = {1.0: "L₁", 0.0: "L₂"}.get(ratio, f"elastic net (l1_ratio = {number(ratio)})")
        shape = " × ".join(number(size, ".0f") for size in (self._problem.loss.rows, self.coefs.shape[1]))
        footer = f"Plus grand résidu KKT : {number(self.kkt_residuals.max(), '.1e')}."
        if count == 1:
            model = {f"C = {number(self.Cs[0], '.3g')}": self.coefs[0]}
            table = weights.listing(model, self.feature_names, complete=ratio > 0)
        else:
            shown = [round(k) for k in np.linspace(0, count - 1, min(count, _POINTS_SHOWN))]
            table = [("C", "Poids non nuls", "Les trois plus forts"), *map(self._overview, shown)]
            footer += f"\nValeurs de C affichées : {len(shown)} sur {count}. selected(k) détaille le point k."
        heading = f"Chemin logistique {penalty}, X de taille {shape}\n{predicted_class(self)}"
        return heading, table, footer, *self._cautions()

    def _cautions(self) -> tuple[str, str]:
        """Cherche une fuite et une valeur aberrante dans la copie de X que garde le problème."""
        (X, positive), names = self._problem.examples(), self.feature_names
        return suspects.leak(X, positive, names), suspects.glaring(suspects.far_values(X, names))

    def _overview(self, index: int) -> tuple[str, str, str]:
        kept = weights.ranked(self.coefs[index])
        strongest = ", ".join(self.feature_names[j] for j in kept[:3])
        return number(self.Cs[index], ".3g"), number(len(kept)), strongest


def predicted_class(path: LogisticPath) -> str:
    """Dit de quelle classe un poids positif augmente la probabilité."""
    return f"Classe prédite : {quote(path.classes[1])}, contre {quote(path.classes[0])}"
