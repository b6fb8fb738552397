"""Le choix de C par validation croisée, sur tes données."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from m11.api.checking.examples import Examples, read_examples
from m11.api.checking.options import check_folds
from m11.api.display import Rows, Summarised, progress
from m11.api.results import suspects, weights
from m11.api.results.fitting import fit, pose
from m11.api.results.path import LogisticPath, predicted_class
from m11.api.results.threads import one_thread
from m11.api.wording import quote
from m11.arrays import Array
from m11.core.logistic.path import default_grid
from m11.french import count, number
from m11.studies import cross_validation as study

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Rule = Literal["1se", "min"]


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Summarised):
    """La log-loss de validation le long d’un chemin, et les deux choix usuels de C.

    C’est le résultat de `cross_validate_path`. Il est figé, et ses tableaux sont en lecture seule.

    Attributes:
        path: Le chemin appris sur toutes les lignes.
        mean_losses: Pour chaque C, la moyenne des log-loss des plis.
        standard_errors: L’erreur type de cette moyenne : l’écart-type des plis, divisé par √plis.
        index_min: La place de `C_min` dans `Cs`, et de ses poids dans `path.coefs`.
        index_1se: La place de `C_1se`.
        note: Une mise en garde, ou rien : features inutiles, grille trop courte, fuite, ou valeur
            aberrante. Si celle-ci décide de la courbe, le résumé ne conclut rien.
    """

    path: LogisticPath
    mean_losses: Array
    standard_errors: Array
    index_min: int
    index_1se: int
    note: str = ""
    _outlier: suspects.Outlier | None = None
    _undecided: bool = False

    def __post_init__(self) -> None:
        for array in (self.mean_losses, self.standard_errors):
            array.setflags(write=False)

    @property
    def Cs(self) -> Array:
        """Les valeurs de C essayées."""
        return self.path.Cs

    @property
    def C_min(self) -> float:
        """Le C dont la perte moyenne est la plus basse."""
        return float(self.Cs[self.index_min])

    @property
    def C_1se(self) -> float:
        """Le plus petit C dont la perte dépasse le minimum d’au plus une erreur type."""
        return float(self.Cs[self.index_1se])

    def selected(self, rule: Rule = "1se") -> dict[str, float]:
        """Donne les features gardées et leurs poids, du plus fort au plus faible.

        Args:
            rule: `"1se"` pour le modèle de `C_1se`, `"min"` pour celui de `C_min`.
        """
        return self.path.selected(index_of(self, rule))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Trace la perte de validation autour de son minimum, avec les deux choix de C.

        Args:
            ax: Le repère où dessiner. Sans lui, une figure de pyplot est créée.

        Returns:
            Le repère ; `ax.set_ylim` en élargit le cadrage.
        """
        from m11.api.results.plots import dressed
        from m11.figures.path import C_LABEL, LOSS_LABEL, draw_validation

        ax = dressed(ax, C_LABEL, LOSS_LABEL)
        if not ax.get_title():
            ax.title.set(text=predicted_class(self.path), parse_math=False)
        draw_validation(ax, self.Cs, self.mean_losses, self.standard_errors, self.index_min, self.index_1se)
        return ax

    def _summary(self) -> Sequence[str | Rows]:
        path, choices = self.path, {"C_1se": self.index_1se, "C_min": self.index_min}
        heading = f"Validation croisée sur {count(path._problem.loss.rows, 'ligne')}\n{predicted_class(path)}"
        if self._undecided:
            return heading, self.note
        rows = [("Choix", "C", "Gardées", "Log-loss")]
        for rule, k in choices.items():
            loss = _with_error(self.mean_losses[k], self.standard_errors[k])
            rows.append((rule, number(self.Cs[k], ".3g"), number(len(weights.ranked(path.coefs[k]))), loss))
        models = {rule: path.coefs[k] for rule, k in choices.items()}
        listing = weights.listing(models, path.feature_names, complete=path._problem.l1_ratio > 0)
        return heading, rows, listing, self.note


def index_of(result: CrossValidation, rule: Rule) -> int:
    """Renvoie la place, dans la grille, du C que choisit une règle."""
    if rule not in ("1se", "min"):
        raise ValueError(f'rule doit valoir "1se" ou "min", pas {quote(rule)}.')
    return result.index_1se if rule == "1se" else result.index_min


def _with_error(loss: float, error: float) -> str:
    """Écrit une perte et son erreur type, sans faire passer pour nul ce qui est seulement petit."""
    shown = number(loss, ".4f") if round(loss, 4) else "< 0,0001"
    return f"{shown} ± {number(error, '.4f')}" if round(float(error), 4) else shown


def cross_validate_path(
    X: ArrayLike,
    y: ArrayLike,
    Cs: ArrayLike | None = None,
    *,
    l1_ratio: float = 1.0,
    standardize: bool = True,
    feature_names: Sequence[str] | None = None,
    positive: object = None,
    folds: int = 5,
    seed: int = 0,
) -> CrossValidation:
    """Choisit le C qui minimise la log-loss sur des lignes tenues à l’écart de l’entraînement.

    Les lignes sont mélangées, puis réparties en plis qui gardent la proportion des classes. Chaque
    pli est prédit par un chemin appris sans lui, standardisation comprise. Le même C sert dans
    chaque pli, comme dans `LogisticRegressionCV`.

    `X`, `y`, `l1_ratio`, `standardize`, `feature_names` et `positive` sont ceux de `logistic_path`.

    Args:
        Cs: Les valeurs de C à essayer. Par défaut, celles de `logistic_path`, prolongées tant que la
            perte de validation baisse.
        folds: Le nombre de plis.
        seed: La graine du mélange.

    Returns:
        La courbe de validation, les deux choix de C et le chemin appris sur toutes les lignes.

    Raises:
        ValueError: Si une entrée est inutilisable, ou si une classe a moins de lignes que de plis.
        ConvergenceError: Si un point ne peut pas être certifié.

    Examples:
        >>> import m11
        >>> regions = m11.datasets.memory_regions()
        >>> cv = m11.cross_validate_path(regions.X_train, regions.y_train)
        >>> cv.path.coefs[cv.index_1se].nonzero()[0].tolist()
        [0, 1, 3]
    """
    examples = read_examples(X, y, feature_names, positive)
    check_folds(folds, seed, examples)
    splits = study.stratified_folds(examples.positive, folds, seed)
    return validate(examples, splits, Cs, l1_ratio, standardize)


def validate(
    examples: Examples,
    splits: Sequence[study.Split],
    Cs: ArrayLike | None,
    l1_ratio: float,
    standardize: bool,
) -> CrossValidation:
    """Valide un chemin sur des données déjà lues, et déjà réparties en plis."""
    X, positive, names = examples.matrix.values, examples.positive, examples.matrix.names
    with one_thread():
        problem, grid = pose(examples, Cs, l1_ratio, standardize)
        with progress("Validation croisée") as tick:
            evaluate = partial(study.held_out_losses, X, positive, problem, tick)
            if Cs is None:
                grid, losses = study.extend(grid, partial(evaluate, splits), problem.last_waking())
            else:
                losses = evaluate(splits, grid)
            curve, far = study.choose(grid, losses), suspects.far_values(X, names)
            far_rows = [row for outlier in far for row in outlier.rows]
            others = study.without(splits, far_rows, positive) if far else []
            decisive = bool(others) and study.differ(curve, study.choose(grid, evaluate(others, grid)))
        path = fit(examples, problem, grid)
    if decisive:
        note = f"{far[0]} Elle décide de la courbe de validation : on ne peut rien en conclure."
        return CrossValidation(path, *curve, note, far[0], _undecided=True)
    glaring = suspects.glaring(far)
    note = suspects.leak(X, positive, names) or _warning(path, curve, positive.mean())
    return CrossValidation(path, *curve, f"{note}\n{glaring}".strip(), far[0] if glaring else None)


def _warning(path: LogisticPath, curve: study.Curve, rate: float) -> str:
    """Distingue ce qui pousse le minimum vers un bord."""
    Cs, best, problem = path.Cs, curve.index_min, path._problem
    baseline = -rate * np.log(rate) - (1 - rate) * np.log1p(-rate)  # La perte sans aucune feature.
    useless = baseline <= curve.mean_losses[best] + curve.standard_errors[best] + study.NEGLIGIBLE
    if Cs.min() == Cs.max():
        return ""
    if study.still_falling(Cs, curve.mean_losses) or (useless and Cs.max() < problem.last_waking()):
        return "La grille s’arrête trop tôt : élargis-la vers de plus grands C."
    if Cs[best] == Cs.min() > default_grid(problem)[0]:
        return "Le minimum est au bord de la grille : élargis-la vers de plus petits C."
    if useless:
        return "Aucune feature n’aide nettement : sans aucune, la perte est la même, à une erreur type près."
    return ""
