"""Les figures du cours, dans un repère de pyplot ou dans le tien."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from m11.figures import style
from m11.figures.path import WEIGHT_LABEL, draw_weights


def plot_path(
    x: ArrayLike,
    coefs: ArrayLike,
    names: Sequence[str],
    *,
    xlabel: str = "‖w‖₁",
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Trace un chemin de régularisation calculé ailleurs, par exemple par `lars_path`.

    Chaque courbe est nommée à son extrémité. Au-delà de dix colonnes, seules les huit qui pèsent le
    plus le long du chemin le sont ; les autres restent en gris. Si les poids s’éteignent quand `x`
    grandit, comme avec λ, l’axe est retourné.

    Args:
        x: L’abscisse de chaque point du chemin.
        coefs: Les poids, une ligne par valeur de `x`. Ceux de `lars_path` sont à transposer.
        names: Le nom de chaque colonne de `coefs`.
        xlabel: Le titre de l’axe des abscisses.
        log: Si vrai, les abscisses sont en échelle logarithmique.
        ax: Le repère où dessiner. Sans lui, une figure de pyplot est créée.

    Returns:
        Le repère ; `ax.figure.savefig("chemin.png")` enregistre la figure.

    Raises:
        ValueError: Si les formes ne s’accordent pas, ou si une valeur ne peut pas être tracée.

    Examples:
        >>> import m11
        >>> from sklearn.datasets import load_diabetes
        >>> from sklearn.linear_model import lars_path
        >>> diabetes = load_diabetes()
        >>> weights = lars_path(diabetes.data, diabetes.target, method="lasso")[2].T
        >>> ax = m11.plot_path(abs(weights).sum(axis=1), weights, diabetes.feature_names)
        >>> ax.get_ylabel()
        'Poids'
    """
    x, coefs, names = np.asarray(x, float), np.asarray(coefs, float), [str(name) for name in names]
    if x.ndim != 1 or coefs.shape != (x.size, len(names)) or not coefs.size:
        hint = " Transpose-le : coefs.T." if coefs.size and coefs.shape == (len(names), x.size) else ""
        raise ValueError(
            f"coefs doit avoir une ligne par valeur de x ({x.size}) et une colonne par nom ({len(names)}) ; "
            f"sa forme est {coefs.shape}.{hint}"
        )
    if not (np.isfinite(x).all() and np.isfinite(coefs).all()):
        raise ValueError("x et coefs ne doivent contenir ni NaN ni valeur infinie.")
    if log and x.min() <= 0:
        raise ValueError("Avec log=True, x doit être strictement positif : retire le point où x vaut 0.")
    ax = dressed(ax, xlabel, WEIGHT_LABEL)
    draw_weights(ax, x, coefs, names, log=log)
    return ax


def dressed(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    """Donne le style du cours à `ax`, ou à un nouveau repère de pyplot."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(8, 5)).add_subplot()
    style.dress(ax, xlabel, ylabel, ax.get_title())
    return ax
