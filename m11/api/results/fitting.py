"""Calcule le chemin de régularisation d’une régression logistique, sur tes données."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from m11.api.checking.examples import Examples, read_examples
from m11.api.checking.options import read_grid, read_l1_ratio
from m11.api.display import progress
from m11.api.results.path import LogisticPath
from m11.api.results.threads import one_thread
from m11.arrays import Array
from m11.core.logistic.certificate import certify_raw
from m11.core.logistic.path import default_grid, trace
from m11.core.logistic.problem import Problem


def logistic_path(
    X: ArrayLike,
    y: ArrayLike,
    Cs: ArrayLike | None = None,
    *,
    l1_ratio: float = 1.0,
    standardize: bool = True,
    feature_names: Sequence[str] | None = None,
    positive: object = None,
) -> LogisticPath:
    """Minimise C·Σ log-loss + ρ‖w‖₁ + (1 − ρ)/2·‖w‖² pour chaque C, avec ρ = `l1_ratio`.

    C’est l’objectif de `LogisticRegression` dans scikit-learn ; le biais n’est pas
    pénalisé. Chaque point est certifié par un résidu KKT d’au plus 10⁻⁸.

    Des colonnes identiques se partagent leur poids à parts égales. Sous L₁ pure, d’autres redondances
    (un bloc one-hot complet) peuvent laisser plusieurs solutions, qui prédisent toutes la même chose.

    X peut compter jusqu’à 100 millions de valeurs et 100 000 colonnes. Le calcul occupe quelques copies
    de X ; s’il dure, il affiche sa progression.

    Args:
        X: Une ligne pour chaque exemple : liste de listes, tableau numpy ou DataFrame, dont les noms de
            colonnes sont repris.
        y: Deux étiquettes distinctes : nombres, booléens ou textes.
        Cs: Une ou plusieurs valeurs de C ; un petit C régularise fort. Par défaut, 41 valeurs sur
            quatre décades (jusqu’à six en allant vers L₂), à partir de l’entrée du premier poids.
        l1_ratio: 1 pour L₁, 0 pour L₂, entre les deux pour l’elastic net.
        standardize: Si vrai, chaque colonne est centrée, puis divisée par son écart-type de
            population. Une colonne constante reçoit toujours un poids nul.
        feature_names: Le nom de chaque colonne, par exemple le `names` de `read_table`.
        positive: La classe à prédire. Par défaut, la dernière une fois les deux triées : lis `classes`.

    Returns:
        Le chemin, avec ses certificats.

    Raises:
        ValueError: Si une entrée est inutilisable ; le message nomme la cause, la colonne et la ligne.
        ConvergenceError: Si un point ne peut pas être certifié.

    Examples:
        >>> import m11
        >>> regions = m11.datasets.memory_regions()
        >>> path = m11.logistic_path(regions.X_train, regions.y_train, [0.001, 0.04, 10])
        >>> (path.coefs != 0).sum(axis=1).tolist()
        [0, 3, 10]
        >>> bool(path.kkt_residuals.max() <= 1e-8)
        True
    """
    examples = read_examples(X, y, feature_names, positive)
    with one_thread():
        problem, grid = pose(examples, Cs, l1_ratio, standardize)
        return fit(examples, problem, grid)


def pose(
    examples: Examples, Cs: ArrayLike | None, l1_ratio: float, standardize: bool
) -> tuple[Problem, Array]:
    """Lit les options ; renvoie le problème à résoudre et sa grille de C."""
    X = examples.matrix.values
    problem = Problem(X, examples.positive, read_l1_ratio(l1_ratio), standardize)
    grid = default_grid(problem) if Cs is None else read_grid(Cs, X.shape[1])
    return problem, grid


def fit(examples: Examples, problem: Problem, grid: Array) -> LogisticPath:
    """Calcule le chemin sur des données déjà lues."""
    matrix, positive, classes = examples
    with progress("Chemin", len(set(grid))) as tick:
        thetas, residuals = trace(problem, grid, tick)
    reported = thetas
    if not problem.standardize:
        reported = problem.original_units(thetas)
        residuals = certify_raw(matrix.values, positive, problem.l1_ratio, grid, reported)
    return LogisticPath(
        grid,
        reported[:, 1:],
        reported[:, 0],
        residuals,
        matrix.names,
        classes,
        _problem=problem,
        _thetas=thetas,
        _named=matrix.header is not None,
    )
